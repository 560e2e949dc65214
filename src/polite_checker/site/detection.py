"""Which site each file belongs to."""

import re
from collections.abc import Callable, Iterator
from importlib import import_module

from msgspec import Struct

from polite_checker.config.schema import Config
from polite_checker.model.errors import InputError
from polite_checker.site import paths
from polite_checker.site.files import Files
from polite_checker.site.generators.built import BuiltSite, built_root
from polite_checker.site.generators.github import GitHub
from polite_checker.site.generators.site import Setup, Site
from polite_checker.site.generators.unknown import UnknownGenerator


class Generator(Struct, frozen=True):
    key: str  # its name in the config, and its module
    class_name: str
    config_files: tuple[str, ...]
    proof: str = ""  # a pattern that a config file with a common name must hold

    def load(self, setup: Setup) -> Site:
        site: type[Site] = getattr(
            import_module(f"polite_checker.site.generators.{self.key}"), self.class_name
        )
        return site(setup)


def _spellings(stems: str, suffixes: str) -> tuple[str, ...]:
    return tuple(f"{stem}.{suffix}" for stem in stems.split() for suffix in suffixes.split())


_SCRIPT = "js ts mjs mts cjs"
_SPHINX_SETTINGS = (
    r"(?m)^(?:extensions|project|(?:html|myst|rst)_\w+|(?:master|root)_doc"
    r"|extlinks|source_suffix|exclude_patterns)\b|sphinx"
)
GENERATORS = (
    Generator("mkdocs", "MkDocs", _spellings("mkdocs properdocs", "yml yaml")),
    Generator("docusaurus", "Docusaurus", _spellings("docusaurus.config", _SCRIPT)),
    Generator("vitepress", "VitePress", _spellings(".vitepress/config .vitepress/config/index", _SCRIPT)),
    Generator("mdbook", "MdBook", ("book.toml",)),
    Generator(
        "hugo", "Hugo", _spellings("hugo config/_default/hugo config/_default/config", "toml yaml yml json")
    ),
    Generator("hugo", "Hugo", _spellings("config", "toml yaml yml"), r"(?im)^baseurl\s*[=:]"),
    Generator("sphinx", "Sphinx", ("conf.py",), _SPHINX_SETTINGS),
    Generator("sphinx", "Sphinx", ("_toc.yml",)),  # Jupyter Book
    Generator(
        "jekyll", "Jekyll", _spellings("_config", "yml yaml"), r"\A(?![\s\S]*\n(?:source|public)_dir:)"
    ),
    Generator(
        "unknown",
        "UnknownGenerator",
        (
            *_spellings("astro.config next.config nuxt.config gatsby-config rspress.config", _SCRIPT),
            *_spellings("eleventy.config .eleventy .vuepress/config svelte.config", _SCRIPT),
            *(
                "docs.json",
                "mint.json",
                "docfx.json",
                "_quarto.yml",
                "myst.yml",
                "zensical.toml",
                "zola.toml",
            ),
            *("_sidebar.md", ".gitbook.yaml", "pelicanconf.py", "_config.yml", "siteConfig.js"),
        ),
    ),
    Generator("unknown", "UnknownGenerator", ("config.toml",), r"(?m)^base_url\s*="),
)
# A site's config may stand in one of these, beside the documents and not above them.
_SITE_FOLDERS = ("website", "site", "www", "docs", "doc")
_HTML_AND_CSS = (".html", ".htm", ".xhtml", ".css")


class Sites:
    def __init__(self, files: Files, config: Config) -> None:
        self.named_folders: list[str] = []
        self._files = files
        self._project = paths.real(config.project)
        self._settings = config.site
        self._root = None if config.site.root is None else paths.real(config.project / config.site.root)
        if self._root and not files.is_folder(self._root):
            raise InputError(f"site.root: {config.site.root} is not a folder")
        self._configured: dict[str, list[Site]] = {}
        self._plain: dict[tuple[object, str, bool], Site] = {}
        self._owners: dict[str, Site] = {}
        self._candidates: dict[str, list[Site]] = {}

    def of(self, path: str) -> Site:
        if path not in self._owners:
            self._owners[path] = self._find(path)
        return self._owners[path]

    def true_path(self, path: str) -> str:
        """GitHub shows a symlinked document only at its real place. A generator makes a page of it."""
        is_link = path in self._files.symlinks and isinstance(self.of(path), GitHub)
        return paths.real(path) if is_link else path

    def _find(self, path: str) -> Site:
        folder, forced = paths.parent(path), self._settings.generator
        if folder not in self._candidates:
            self._candidates[folder] = list(self._around(folder))
        is_html = paths.suffix(path) in _HTML_AND_CSS
        around = self._candidates[folder]
        if site := next(
            (site for site in around if site.owns(path) or (is_html and site.publishes(path))), None
        ):
            return site
        named = next((named for named in self.named_folders if paths.is_within(folder, named)), None)
        generator = next((each for each in GENERATORS if each.key == forced), None)
        if generator and paths.is_within(folder, home := self._root or named or folder):
            return self._unconfigured(generator.load, home, home)
        top = self._files.repository(folder) or (
            self._project if paths.is_within(folder, self._project) else None
        )
        if forced == "html" or (forced != "github" and is_html):
            is_stated = self._root and paths.is_within(folder, self._root)
            root = self._root if is_stated else built_root(self._files, folder, top)
            return self._unconfigured(
                BuiltSite, root or named or folder, root or (named if forced == "html" else None)
            )
        return self._unconfigured(GitHub, top or named or folder, self._root, near=bool(around))

    def _unconfigured(
        self, make: Callable[[Setup], Site], home: str, root: str | None, *, near: bool = False
    ) -> Site:
        if (key := (make, home, near)) not in self._plain:
            self._plain[key] = make(Setup(self._files, home, "", root, self._settings.url, near))
        return self._plain[key]

    def _around(self, folder: str) -> Iterator[Site]:
        """The sites configured in and above a folder, nearest first, as far as its repository reaches."""
        top = self._files.repository(folder)
        if top is None and paths.is_within(folder, self._project):
            top = paths.parent(paths.parent(self._project))
        for above in paths.lineage(folder):
            beside = (paths.join(above, name) for name in _SITE_FOLDERS if name in self._files.listing(above))
            sites = (site for home in (above, *beside) for site in self._configured_in(home))
            # The config of a generator that we do not know is often left over from before a move.
            yield from sorted(sites, key=lambda site: isinstance(site, UnknownGenerator))
            if above == top:
                break

    def _configured_in(self, folder: str) -> list[Site]:
        if folder not in self._configured:
            self._configured[folder] = []
            files, forced = self._files, self._settings.generator
            listing = files.listing(folder)
            for generator in GENERATORS:
                present = (name for name in generator.config_files if name.partition("/")[0] in listing)
                config = files.first_file(*(paths.join(folder, name) for name in present))
                if (
                    config
                    and forced in ("auto", generator.key)
                    and re.search(generator.proof, files.text(config))
                ):
                    root = self._root if forced == generator.key else None
                    self._configured[folder].append(
                        generator.load(Setup(files, folder, config, root, self._settings.url))
                    )
                    break
        return self._configured[folder]

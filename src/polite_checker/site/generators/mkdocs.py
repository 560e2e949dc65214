"""MkDocs, with Material's blog and the common plugins."""

import re
from collections.abc import Callable, Iterable
from functools import cached_property, partial

from msgspec.structs import replace

from polite_checker.extract import slugs
from polite_checker.extract.document import Written
from polite_checker.extract.markdown.dialect import Dialect
from polite_checker.extract.markdown.dialects import MKDOCS
from polite_checker.extract.slugs import SlugRule
from polite_checker.model.verdict import Reason
from polite_checker.site import paths
from polite_checker.site.generators.routed import RoutedSite, folder_route
from polite_checker.site.generators.site import Target
from polite_checker.site.settings_files import Table, items, parse_settings, string, strings, table

_MAKES_PAGES = re.compile(r"gen-files|api-?autonav|autoapi|monorepo|multirepo|gallery|projects|mkapi|simple")
_FINDS_BY_NAME = frozenset({"autolinks", "ezlinks", "roamlinks", "obsidian-bridge"})
_THEME_FILES = re.compile(
    r"/(?:assets/(?:javascripts|stylesheets|images/favicon)|img/favicon\.ico"
    r"|search(?:/|\.html|$)|sitemap\.xml|feed_|llms)"
)
_COMMENT = re.compile(r"<!--[^\n>]*+>")
_TEMPLATE_LINE = re.compile(r"^\{[{%]", re.MULTILINE)
_THEME_ANCHORS = ("__", "_top")
_CUSTOM_SLUGS = (slugs.alphanumeric, slugs.keeping_case, slugs.python_markdown_unicode)


def _by_name(entries: object) -> dict[str, Table]:
    """Plugins and extensions come as a table, or as a list of names and one-entry tables."""
    named = ({entry: {}} if isinstance(entry, str) else table(entry) for entry in items(entries))
    return {
        name.removeprefix("material/"): table(options) for each in named for name, options in each.items()
    }


def _separated(slug: Callable[[str], str], separator: str, text: str) -> str:
    """Another separator takes the place of white space, and leaves hyphens as they are."""
    return slug(text) if separator == "-" else separator.join(filter(None, map(slug, text.split())))


class MkDocs(RoutedSite):
    name = "MkDocs"
    page_suffixes = (".md", ".markdown", ".mdown", ".mkd", ".mkdn", ".ipynb")
    html_optional = adds_prefix = False

    @cached_property
    def settings(self) -> Table:
        own = super().settings
        return parse_settings(self.files.text(paths.join(self.home, string(own, "INHERIT")))) | own

    @cached_property
    def _plugins(self) -> dict[str, Table]:
        return _by_name(self.settings.get("plugins"))

    @cached_property
    def _extensions(self) -> dict[str, Table]:
        extensions = _by_name(self.settings.get("markdown_extensions"))
        return {name.removeprefix("markdown.extensions."): options for name, options in extensions.items()}

    @cached_property
    def _hooks(self) -> str:
        return "".join(
            self.files.text(paths.join(self.home, hook)) for hook in strings(self.settings.get("hooks"))
        )

    @cached_property
    def _theme_folder(self) -> str:
        return paths.join(self.home, string(table(self.settings, "theme"), "custom_dir", "overrides"))

    @cached_property
    def dialect(self) -> Dialect:
        toc = self._extensions.get("toc", {})
        makers = [*(rule.slug for rule in MKDOCS.slugs), *(_CUSTOM_SLUGS if "slugify" in toc else ())]
        separator = string(toc, "separator", "-")
        rules = tuple(
            SlugRule(partial(_separated, slug, separator), slugs.underscore_numbered) for slug in makers
        )
        shared_definitions = "auto_append" in self._extensions.get("pymdownx.snippets", {})
        resolves_references = shared_definitions or not self._plugins.keys().isdisjoint(
            ("autorefs", "mkdocstrings")
        )
        return replace(MKDOCS, slugs=rules, own_definitions=not resolves_references)

    def source_folder(self) -> str:
        return string(self.settings, "docs_dir", "docs")

    def detected_address(self) -> str:
        url = (strings(self.settings.get("site_url")) or [""])[-1]  # the default of !ENV [NAME, default]
        return url if "://" in url else ""

    def owns(self, path: str) -> bool:
        built = paths.join(self.home, string(self.settings, "site_dir", "site"))
        return paths.is_within(path, self.root) and not paths.is_within(path, built)

    def is_partial(self, source: str) -> bool:
        return paths.is_within(source, self._theme_folder)

    def static_folders(self) -> Iterable[str]:
        return self.root, self._theme_folder

    def routes_of(self, page: str) -> Iterable[str]:
        return [self._route(paths.below(page, self.root))]

    def _route(self, file: str) -> str:
        stem = paths.without_suffix(file)
        ending = ".html" if string(self.settings, "use_directory_urls").lower() == "false" else "/"
        return folder_route(stem) or f"/{stem}{ending}"

    def locate(self, source: str, path: str, written: Written) -> Target:
        target = super().locate(source, path, written)
        names_a_file = written is not Written.HTML and paths.suffix(path) not in ("", ".html")
        if names_a_file and target.reason is Reason.MISSING_FILE and not path.startswith("/"):
            return self.absent(self.beside(source, path))  # where MkDocs looks first, and so the author meant
        return target

    def by_source(self, source: str, path: str, written: Written) -> Target | None:
        target = super().by_source(source, path, written)
        if not target and written is Written.MARKUP and paths.suffix(path) == ".md" and not self._hooks:
            outside = self.absent(self.beside(source, path))
            return replace(outside, detail=outside.detail or "MkDocs publishes only what is in docs_dir")
        if target and not self.files.is_file(target.path):
            stem, suffix = paths.without_suffix(target.path), paths.suffix(target.path)
            if "i18n" in self._plugins:  # page.md stands for page.en.md
                names = self.files.listing(paths.parent(stem))
                siblings = (paths.join(paths.parent(stem), name) for name in names if name.endswith(suffix))
                if page := next((page for page in siblings if page.startswith(stem + ".")), None):
                    return Target(page, has_anchors=False)
            if paths.below(target.path, self.root) in self._moved:
                return Target(target.path, has_anchors=False)
        return target

    @property
    def _moved(self) -> Table:
        return table(self._plugins, "redirects", "redirect_maps")

    def redirect_rules(self) -> list[str]:
        moved = (
            f"{self._route(old)} {new if '://' in new or '#' in new else self._route(new)}"
            for old, new in self._moved.items()
            if isinstance(new, str)
        )
        return [*super().redirect_rules(), *moved]

    def may_generate(self, route: str) -> str | None:
        for plugin in self._plugins:
            if _MAKES_PAGES.search(plugin) or plugin in _FINDS_BY_NAME:
                return f"the {plugin} plugin may provide it"
        if "File(" in self._hooks or "File.generated" in self._hooks:
            return "a hook may provide it"
        blog = string(self._plugins.get("blog", {}), "blog_dir", "blog").strip("./")
        if "blog" in self._plugins and route.startswith(f"/{blog}") and not paths.suffix(route):
            return "the blog plugin may provide it"
        if "i18n" in self._plugins and (
            not paths.suffix(route) or re.match(r"/[a-z]{2}(?:[-_]\w+)?/", route)
        ):
            return "the i18n plugin may provide it"
        return "the theme or a plugin may provide it" if _THEME_FILES.match(route) else None

    def included(self, page: str, name: str) -> list[str] | None:
        bases = strings(self._extensions.get("pymdownx.snippets", {}).get("base_path"))
        file = self.files.first_file(*(paths.join(self.home, f"{base}/{name}") for base in (*bases, ".")))
        return [file] if file else None

    def may_add_anchor(self, page: str, name: str) -> bool:
        if name.startswith(_THEME_ANCHORS):
            return True
        rewritten = "on_page_" in self._hooks or "macros" in self._plugins
        text = self.files.text(page) if rewritten else ""
        # A hook usually replaces a template tag, or a comment that names what it will write.
        return bool(_TEMPLATE_LINE.search(text)) or name.lstrip("+") in "".join(_COMMENT.findall(text))

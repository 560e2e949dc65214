"""Hugo."""

import re
from collections.abc import Iterable
from functools import cached_property

from msgspec.structs import replace

from polite_checker.extract import slugs
from polite_checker.extract.document import Written
from polite_checker.extract.markdown.dialect import Dialect
from polite_checker.extract.markdown.dialects import HUGO
from polite_checker.extract.slugs import SlugRule
from polite_checker.site import paths
from polite_checker.site.generators.hugo_config import HugoConfig, Mount, permalink
from polite_checker.site.generators.routed import RoutedSite, folder_route
from polite_checker.site.generators.site import Target, missing, needs_build
from polite_checker.site.settings_files import front_matter, scalar, string, strings, table

_SLUGS = {"github-ascii": slugs.alphanumeric_ascii, "blackfriday": slugs.blackfriday}
_INCLUDES_PAGE = re.compile(r"RenderShortcodes|\.Content")
_WRITES_ANCHORS = re.compile(r"\sid=|<h[1-6{]|^#+ |^: |Content|[rR]eadFile|partial", re.MULTILINE)
# Hugo's own, and those that most themes have.
_PLAIN_SHORTCODE = re.compile(
    r"ref|relref|figure|highlight|param|youtube|vimeo|gist|x|tweet|instagram|qr|details|comment"
    r"|alert|callout|caution|hint|note|notice|pageinfo|tabs?|tabpane|tip|warning|button|badge|icon|img|cards?"
)
_ASSET = re.compile(r"\.(?!html$)[a-z]\w+$")
_PARTS_FOLDER = re.compile(r"/(?:_[^/]*|includes|snippets|partials)/")
_OUTPUTS = re.compile(r"\.(?:xml|json|txt)$|/page/\d+")


class Hugo(RoutedSite):
    name = "Hugo"
    page_suffixes = (".md", ".markdown", ".html")
    html_optional = False

    @cached_property
    def _config(self) -> HugoConfig:
        return HugoConfig(self.files, self.home, self.config)

    @cached_property
    def _content(self) -> list[Mount]:
        mounts = [mount for mount in self._config.mounts if mount.target.partition("/")[0] == "content"]
        mounts.sort(key=lambda mount: mount.language != self._config.language)
        return mounts if self.config else [Mount(self.root, "content")]

    @cached_property
    def dialect(self) -> Dialect:
        goldmark = table(self._config.settings, "markup", "goldmark")
        parser = table(goldmark, "parser")
        slug = _SLUGS.get(string(parser, "autoIDType") or string(parser, "autoHeadingIDType"))
        rules = [SlugRule(slug or slugs.alphanumeric, typeset=True)]
        if "typographer" in table(goldmark, "extensions"):  # its options may leave `--` as it is
            rules.append(SlugRule(rules[0].slug))
        return replace(
            HUGO, slugs=tuple(rules), term_ids=scalar(parser.get("autoDefinitionTermID")) == "true"
        )

    def source_folder(self) -> str:
        return string(self._config.settings, "contentdir", "content")

    def detected_address(self) -> str:
        return string(self._config.settings, "baseurl")

    def source_folders(self) -> Iterable[str]:
        return dict.fromkeys(mount.folder for mount in self._content)

    def static_folders(self) -> Iterable[str]:
        mounted = (mount.folder for mount in self._config.mounts if mount.target in ("static", "assets"))
        layers = (paths.join(layer, name) for layer in self._config.layers for name in ("static", "assets"))
        return *mounted, *layers, *self.source_folders()

    def _mount_of(self, path: str) -> Mount | None:
        return next((mount for mount in self._content if paths.is_within(path, mount.folder)), None)

    def owns(self, path: str) -> bool:
        return paths.suffix(path) in self.page_suffixes and self._mount_of(paths.parent(path)) is not None

    def is_partial(self, source: str) -> bool:
        permalinked = self._logical(source)[1].split("/")[1] in self._config.permalinks
        return permalinked or bool(_PARTS_FOLDER.search("/" + paths.below(source, self.home)))

    def _logical(self, page: str) -> tuple[str, str]:
        """The route of a page's language, and the page's own path in the content tree."""
        mount = self._mount_of(page) or self._content[0]
        stem = paths.without_suffix(paths.join(mount.target, paths.below(page, mount.folder))).removeprefix(
            "content/"
        )
        language = mount.language
        if paths.suffix(stem)[1:] in self._config.languages:
            stem, language = paths.without_suffix(stem), paths.suffix(stem)[1:]
        start = "" if language in ("", self._config.language) else f"/{language}"
        return start, folder_route(stem, ("index", "_index")) or f"/{stem}/"

    def routes_of(self, page: str) -> Iterable[str]:
        start, logical = self._logical(page)
        pattern = "" if "/_index." in page else self._config.permalinks.get(logical.split("/")[1], "")
        settings = front_matter(
            self.files.text(page), "slug", "url", "aliases", *["date", "title"] * bool(pattern)
        )
        own = logical
        if slug := string(settings, "slug"):
            own = paths.join(paths.parent(logical.rstrip("/")), slug) + "/"
        if pattern:
            own = permalink(pattern, logical, settings) or own
        if url := string(settings, "url"):
            own = paths.join("/", url) + "/" * (not paths.suffix(url))
        folder = paths.parent(own.rstrip("/"))
        aliases = [
            paths.join("/" if old.startswith("/") else folder, old)
            for old in strings(settings.get("aliases"))
        ]
        return [start + route for route in (own, *aliases)]

    def key(self, route: str) -> str:
        """Without regard to case, or to whether the default language has a prefix."""
        route = super().key(route.lower().replace(" ", "-")) + "/"
        return route.removeprefix(f"/{self._config.language}/").strip("/")

    @cached_property
    def _by_path(self) -> dict[str, str]:
        return self._config.mounted_files | {
            self.key("".join(self._logical(page))): page for page in self._routes
        }

    @cached_property
    def _by_name(self) -> dict[str, str]:
        return {paths.name(key): page for key, page in self._by_path.items()}

    def by_source(self, source: str, path: str, written: Written) -> Target | None:
        """Looks the page up as `ref` and link render hooks do: beside the source, from the root, by name."""
        is_ref = written is Written.DOCNAME
        names_file = paths.suffix(path) in (".md", ".markdown")
        resource = self.beside(source, path)
        if not names_file and self.files.is_file(resource):
            return Target(resource)
        by_hook = written is not Written.HTML and (names_file or self._config.has_link_hook)
        if not (is_ref or by_hook):
            return None
        start, logical = self._logical(source)
        folder = (
            logical if paths.name(source).startswith(("index.", "_index.")) else paths.parent(logical[:-1])
        )
        stem = re.sub(r"(?:(?:^|/)_?index)?(?:\.[a-z]{2})?\.(?:md|markdown)$|/_index$", "", path)
        folders = ("/",) if path.startswith("/") else (folder, paths.parent(logical[:-1]), "/")
        keys = (self.key(language + paths.join(each, stem)) for language in (start, "") for each in folders)
        page = next((self._by_path[key] for key in keys if key in self._by_path), None)
        if page := page or self.files.first_file(resource) or self._by_name.get(stem.lower().rstrip("/")):
            return Target(page)
        if is_ref or names_file:
            return self.follow(paths.join(folders[0], stem)) if is_ref else self.absent(resource)
        if (
            self._config.has_own_link_hook
            and re.fullmatch(r"[\w-]+", path)
            and not self.page_at(self.origin(source) + path)
        ):
            return needs_build(paths.join(self.root, path), "the site's link render hook may resolve it")
        return None

    def absent(self, file: str) -> Target:
        return needs_build(file, "a module may provide it") if self._config.imports_content else missing(file)

    def page_at(self, route: str) -> Target | None:
        section = self.key(route)
        folders = (paths.join(mount.folder, section) for mount in self._content if "/" not in section)
        listing = next(filter(self.files.is_folder, folders), None)  # a top section needs no _index.md
        listing = listing or self._config.mounted_files.get(section)
        return super().page_at(route) or (Target(listing, has_anchors=False) if listing else None)

    def place_of(self, route: str) -> str:
        return paths.join(self._content[0].folder, route)

    def may_generate(self, route: str) -> str | None:
        above = paths.lineage(paths.parent(self.place_of(route)))
        if self._config.imports_content or any(
            "_content.gotmpl" in self.files.listing(each) for each in above
        ):
            return "a module or content adapter may provide it"
        language, _, rest = self.key(route).partition("/")
        if self._config.shares_content and language in self._config.languages and self.page_at(f"/{rest}"):
            return "another language may lend the page"
        if _OUTPUTS.search(route) or self._config.generated.match(f"/{self.key(route)}/"):
            return "a taxonomy, permalink pattern or output format may provide it"
        in_section = self.files.is_folder(self.place_of(route.split("/")[1]))
        if self._config.has_absent_theme and _ASSET.search(route) and not in_section:
            return "the theme may provide it"
        return None

    def included(self, page: str, name: str) -> list[str] | None:
        shortcode, _, argument = name.partition(" ")
        template = self._config.template(
            *(f"{folder}/{shortcode}" for folder in ("_shortcodes", "shortcodes"))
        )
        if template is None:
            return [] if _PLAIN_SHORTCODE.fullmatch(shortcode) else None
        if _INCLUDES_PAGE.search(template) and argument:
            target = self.by_source(page, argument, Written.DOCNAME)
            return [target.path] if target and self.files.is_file(target.path) else None
        return None if _WRITES_ANCHORS.search(template) else []

    def may_add_anchor(self, page: str, name: str) -> bool:
        return page.endswith(".html") and "{{" in self.files.text(page)

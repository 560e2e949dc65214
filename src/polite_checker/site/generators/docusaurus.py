"""Docusaurus 2 and 3: docs with their versions, the blog, pages and static files."""

import posixpath
import re
from collections.abc import Iterable, Iterator
from functools import cached_property

from polite_checker.extract.document import Written
from polite_checker.extract.markdown.dialects import MDX
from polite_checker.site import paths
from polite_checker.site.generators.routed import RoutedSite, folder_route
from polite_checker.site.generators.site import Target, missing
from polite_checker.site.settings_files import front_matter, javascript_object, javascript_string, string

_PRESET_OPTIONS = r"\b{}: *+(?:/\*[^\n]*?\*/\s*+)?\(?(?=\{{)"
_DOCS_PLUGIN = re.compile(r"""content-docs["'`]\)?,\s*+(?:/\*[^\n]*?\*/\s*+)?\(?(?=\{)""")
_NUMBER_PREFIX = re.compile(r"(?:^|(?<=/))(?!\d+[-_.]\d+)\d+\s*[-_.]+\s*(?=[^-_.\s/])")
_DATED = re.compile(r"(.*?)(\d{4})[-/](\d\d?)[-/](\d\d?)[-/]?(.*)")
_LISTINGS = re.compile(r"/(?:category|tags|authors|archive|page/\d+|search)(?:/|$)|\.xml$|/llms[\w-]*\.txt$")
_VERSION_OR_LOCALE = re.compile(r"/(?:v?\d+[\w.]*|next|[a-z]{2}(?:-[A-Z]\w+)?)(?:/|$)")
_MAKES_PAGES = re.compile(r"createRedirects|addRoute|typedoc|openapi|redocusaurus|remote-content")
_SCRIPTS = (".js", ".jsx", ".ts", ".tsx")
_FENCED = re.compile(r"^```(?!mdx-code-block)\w.*?(?:^```|\Z)", re.DOTALL | re.MULTILINE)
_OWN_COMPONENT = re.compile(
    r"""^import [A-Z{][^\n]*from ["'](?:\.|@site)[^"'\n]*+(?<!\.md)(?<!\.mdx)""", re.M
)


class Docusaurus(RoutedSite):
    name = "Docusaurus"
    page_suffixes = (".md", ".mdx")
    dialect = MDX

    @cached_property
    def _script(self) -> str:
        return self.files.text(self.config)

    def _options(self, key: str) -> dict[str, str]:
        found = re.search(_PRESET_OPTIONS.format(key), self._script)
        return javascript_object(self._script, found.end()) if found else {}

    def source_folder(self) -> str:
        return self._options("docs").get("path") or "docs"

    def detected_address(self) -> str:
        return javascript_string(self._script, "baseUrl")

    @cached_property
    def _docs(self) -> dict[str, str]:
        """Each folder of docs, with the route that it starts at."""
        plugins = (
            javascript_object(self._script, found.end()) for found in _DOCS_PLUGIN.finditer(self._script)
        )
        folders = dict(self._versions(self._options("docs"), self.root))
        for options in plugins:
            folders.update(self._versions(options, paths.join(self.home, options.get("path") or "docs")))
        return folders

    def _versions(self, options: dict[str, str], current: str) -> Iterator[tuple[str, str]]:
        base = paths.join("/", options.get("routeBasePath", "docs"))
        owner = f"{options['id']}_" if options.get("id", "default") != "default" else ""
        versions = re.findall(r'"([^"]+)"', self.files.text(paths.join(self.home, f"{owner}versions.json")))
        last = options.get("lastVersion") or (versions or ["current"])[0]
        for version in versions:
            folder = paths.join(self.home, f"{owner}versioned_docs/version-{version}")
            yield folder, base if version == last else paths.join(base, version)
        yield current, base if last == "current" else paths.join(base, "next")

    @cached_property
    def _blog(self) -> tuple[str, str]:
        options = self._options("blog")
        return paths.join(self.home, options.get("path") or "blog"), paths.join(
            "/", options.get("routeBasePath", "blog")
        )

    def source_folders(self) -> Iterable[str]:
        return *self._docs, self._blog[0], paths.join(self.home, "src/pages")

    def static_folders(self) -> Iterable[str]:
        return [paths.join(self.home, "static")]

    def _folder_of(self, path: str) -> str | None:
        return max(
            (folder for folder in self.source_folders() if paths.is_within(path, folder)), default=None
        )

    def owns(self, path: str) -> bool:
        translated = paths.is_within(path, paths.join(self.home, "i18n"))
        return paths.suffix(path) in self.page_suffixes and (translated or self._folder_of(path) is not None)

    def is_partial(self, source: str) -> bool:
        folder = self._folder_of(source)
        return folder is None or "/_" in "/" + paths.below(source, folder)

    def routes_of(self, page: str) -> Iterable[str]:
        folder = self._folder_of(page) or self.home
        stem = paths.without_suffix(paths.below(page, folder))
        settings = front_matter(self.files.text(page), "id", "slug")
        slug = string(settings, "slug")
        if folder in self._docs:
            return [self._docs[folder].rstrip("/") + _doc_route(stem, string(settings, "id"), slug)]
        if folder == self._blog[0]:
            dated = _DATED.fullmatch(stem := stem.removesuffix("/index"))
            return [paths.join(self._blog[1], slug or (dated.expand(r"\2/\3/\4/\1\5") if dated else stem))]
        return [paths.join("/", slug) if slug else folder_route(stem) or f"/{stem}"]

    def by_source(self, source: str, path: str, written: Written) -> Target | None:
        if written is Written.HTML or not paths.suffix(path):
            return None
        if path.startswith("@site/"):
            places = [paths.join(self.home, path.removeprefix("@site/"))]
        else:
            roots = () if path.startswith(".") else (self._folder_of(source) or self.home, self.home)
            beside = () if path.startswith("/") else (paths.parent(source),)
            places = [paths.join(folder, path) for folder in (*beside, *roots)]
        if file := self.files.first_file(*places):
            return Target(file)
        return self.absent(places[0]) if paths.suffix(path) in self.page_suffixes else None

    def absent(self, file: str) -> Target:
        return missing(file) if self.files.is_folder(paths.parent(file)) else super().absent(file)

    def page_at(self, route: str) -> Target | None:
        stem = paths.join(self.home, f"src/pages/{self.key(route)}")
        script = self.files.first_file(
            *(stem + index + suffix for index in ("", "/index") for suffix in _SCRIPTS)
        )
        is_blog = self.key(route) == self.key(self._blog[1]) and self.files.is_folder(self._blog[0])
        written_by_react = script or (self._blog[0] if is_blog else None)
        return super().page_at(route) or (
            Target(written_by_react, has_anchors=False) if written_by_react else None
        )

    def place_of(self, route: str) -> str:
        starts = {base: folder for folder, base in self._docs.items() if paths.is_within(route, base)}
        base = max(starts, default=None)
        return (
            paths.join(self.home, route)
            if base is None
            else paths.join(starts[base], paths.below(route, base))
        )

    def redirect_rules(self) -> list[str]:
        lists = re.findall(r"""\bfrom: *+(\[[^\]]*+\]|["'][^\n]*+)""", self._script)
        moved = (f"{old} elsewhere" for each in lists for old in re.findall(r"""["'](/[^"']*)""", each))
        return [*super().redirect_rules(), *moved]

    def may_generate(self, route: str) -> str | None:
        if _LISTINGS.search(route) or self.key(route) in self._generated_indexes:
            return "it may be a generated listing"
        if plugin := _MAKES_PAGES.search(self._script):
            return f"a plugin ({plugin[0]}) may provide it"
        rests = (
            route,
            *("/" + paths.below(route, base) for base in self._docs.values() if route.startswith(base)),
        )
        unknown = (found for rest in rests if (found := _VERSION_OR_LOCALE.match(rest)))
        if any(not found[0].startswith("/next") for found in unknown) and not self._in_known_version(route):
            return "it may belong to another version or language"
        return None

    def _in_known_version(self, route: str) -> bool:
        return any(
            paths.is_within(route, base) and _VERSION_OR_LOCALE.search(base) for base in self._docs.values()
        )

    @cached_property
    def _generated_indexes(self) -> frozenset[str]:
        """A category's index page may be given a slug in a sidebar or a `_category_` file."""
        sidebars = (
            paths.join(self.home, name) for name in self.files.listing(self.home) if "sidebar" in name
        )
        categories = (
            file for folder in self._docs for file in self.files.under(folder) if "/_category_." in file
        )
        text = "\n".join(map(self.files.text, (*sidebars, *categories)))
        slugs = re.findall(r"""\bslug["']?: *+["']?([^\s"',]++)""", text)
        return frozenset(self.key(paths.join(base, slug)) for base in self._docs.values() for slug in slugs)

    def included(self, page: str, name: str) -> list[str] | None:
        if name.startswith("@site/"):
            return super().included(self.config, name.removeprefix("@site/"))
        return super().included(page, name)

    def may_add_anchor(self, page: str, name: str) -> bool:
        return bool(_OWN_COMPONENT.search(_FENCED.sub("", self.files.text(page))))


def _doc_route(stem: str, identifier: str, slug: str) -> str:
    if slug.startswith("/"):
        return slug
    folder, _, name = _NUMBER_PREFIX.sub("", stem).rpartition("/")
    if not slug and name.lower() in ("index", "readme", paths.name(folder).lower()):
        return f"/{folder}/".replace("//", "/")
    return posixpath.normpath(posixpath.join("/", folder, slug or identifier or name))

"""Docusaurus 2 and 3: docs with their versions and translations, the blog, pages and static files."""

import posixpath
import re
from collections.abc import Iterable
from functools import cached_property

from polite_checker.extract.document import Written
from polite_checker.extract.markdown.dialects import MDX
from polite_checker.extract.markdown.fences import without_fences
from polite_checker.site import paths
from polite_checker.site.generators.docusaurus_layout import Layout
from polite_checker.site.generators.routed import RoutedSite, folder_route
from polite_checker.site.generators.site import Setup, Target, missing
from polite_checker.site.settings_files import front_matter, javascript_string, string

_NUMBER_PREFIX = re.compile(r"(?:^|(?<=/))(?!\d+[-_.]\d+)\d+\s*[-_.]+\s*(?=[^-_.\s/])")
_DATED = re.compile(r"(.*?)(\d{4})[-/](\d\d?)[-/](\d\d?)[-/]?(.*)")
_LISTINGS = re.compile(r"/(?:category|tags|authors|archive|page/\d+|search)(?:/|$)|\.xml$|/llms[\w-]*\.txt$")
_VERSION_OR_LOCALE = re.compile(
    r"/(?:(?P<version>v?\d+[\w.]*)|next|(?P<locale>[a-z]{2}(?:-[A-Z]\w+)?))(?:/|$)"
)
_ONE_LOCALE = re.compile(r"""i18n:\s*+\{[^{}]{0,200}?locales:\s*+\[\s*+["'][\w-]++["'],?\s*+\]""")
_MAKES_PAGES = re.compile(r"createRedirects|addRoute|typedoc|openapi|redocusaurus|remote-content")
_IMAGE = re.compile(r"\.(?:png|svg|jpe?g|gif|webp)$", re.IGNORECASE)
_SCRIPTS = (".js", ".jsx", ".ts", ".tsx")
_OWN_COMPONENT = re.compile(
    r"""^import [A-Z{][^\n]*from ["'](?:\.|@site)[^"'\n]*+(?<!\.md)(?<!\.mdx)""", re.M
)


class Docusaurus(RoutedSite):
    name = "Docusaurus"
    page_suffixes = (".md", ".mdx")
    dialect = MDX

    def __init__(self, setup: Setup) -> None:
        self._layout = Layout(setup)
        super().__init__(setup)

    def source_folder(self) -> str:
        return self._layout.docs_path

    def detected_address(self) -> str:
        return javascript_string(self._layout.script, "baseUrl")

    def source_folders(self) -> Iterable[str]:
        return self._layout.translated_names

    def static_folders(self) -> Iterable[str]:
        return [paths.join(self.home, "static")]

    def owns(self, path: str) -> bool:
        translated = paths.is_within(path, self._layout.i18n)
        return paths.suffix(path) in self.page_suffixes and (
            translated or self._layout.folder_of(path) is not None
        )

    def is_partial(self, source: str) -> bool:
        original, _ = self._layout.original(source)
        folder = self._layout.folder_of(original)
        is_orphan = not self.files.is_file(original)  # a translation of a page that is gone is not built
        return folder is None or is_orphan or "/_" in "/" + paths.below(original, folder)

    def locate(self, source: str, path: str, written: Written) -> Target:
        """A locale's files are laid over the original ones."""
        original, locale = self._layout.original(source)
        if locale and (beside := self.files.first_file(self.beside(source, path))):
            return Target(beside)
        own_locale = locale and path.startswith(f"/{locale}/")
        target = super().locate(original, path[len(locale) + 1 :] if own_locale else path, written)
        translation = locale and self._layout.translation(target.path, locale)
        return Target(translation) if translation else target

    def routes_of(self, page: str) -> Iterable[str]:
        folder = self._layout.folder_of(page) or self.home
        stem = paths.without_suffix(paths.below(page, folder))
        settings = front_matter(self.files.text(page), "id", "slug")
        slug = string(settings, "slug")
        if folder in self._layout.docs:
            return [self._layout.docs[folder].rstrip("/") + _doc_route(stem, string(settings, "id"), slug)]
        if folder == self._layout.blog:
            dated = _DATED.fullmatch(stem := stem.removesuffix("/index"))
            return [
                paths.join(
                    self._layout.blog_route, slug or (dated.expand(r"\2/\3/\4/\1\5") if dated else stem)
                )
            ]
        return [paths.join("/", slug) if slug else folder_route(stem) or f"/{stem}"]

    def by_source(self, source: str, path: str, written: Written) -> Target | None:
        if written is Written.HTML or not paths.suffix(path):
            return None
        if path.startswith("@site/"):
            places = [paths.join(self.home, path.removeprefix("@site/"))]
        else:
            roots = () if path.startswith(".") else (self._layout.folder_of(source) or self.home, self.home)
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
        is_blog = self.key(route) == self.key(self._layout.blog_route) and self.files.is_folder(
            self._layout.blog
        )
        written_by_react = script or (self._layout.blog if is_blog else None)
        return super().page_at(route) or (
            Target(written_by_react, has_anchors=False) if written_by_react else None
        )

    def place_of(self, route: str) -> str:
        starts = {base: folder for folder, base in self._layout.docs.items() if paths.is_within(route, base)}
        base = max(starts, default=None)
        return (
            paths.join(self.home, route)
            if base is None
            else paths.join(starts[base], paths.below(route, base))
        )

    def redirect_rules(self) -> list[str]:
        lists = re.findall(r"""\bfrom["']?: *+(\[[^\]]*+\]|["'][^\n]*+)""", self._layout.script)
        moved = (f"{old} elsewhere" for each in lists for old in re.findall(r"""["'](/[^"']*)""", each))
        return [*super().redirect_rules(), *moved]

    def may_generate(self, route: str) -> str | None:
        if _IMAGE.search(route):
            return None
        if _LISTINGS.search(route) or self.key(route) in self._generated_indexes:
            return "it may be a generated listing"
        if plugin := _MAKES_PAGES.search(self._layout.script):
            return f"a plugin ({plugin[0]}) may provide it"
        rests = (
            route,
            *(
                "/" + paths.below(route, base)
                for base in self._layout.docs.values()
                if route.startswith(base)
            ),
        )
        unknown = (found for rest in rests if (found := _VERSION_OR_LOCALE.match(rest)))
        # `/go` and `/ci` are ordinary pages on a site that has one language.
        has_locales = "i18n" in _ONE_LOCALE.sub("", self._layout.script)
        plausible = (found["version"] or (found["locale"] and has_locales) for found in unknown)
        if any(plausible) and not self._in_known_version(route):
            return "it may belong to another version or language"
        return None

    def _in_known_version(self, route: str) -> bool:
        return any(
            paths.is_within(route, base) and _VERSION_OR_LOCALE.search(base)
            for base in self._layout.docs.values()
        )

    @cached_property
    def _generated_indexes(self) -> frozenset[str]:
        """A category's index page may be given a slug in a sidebar or a `_category_` file."""
        sidebars = (
            paths.join(self.home, name) for name in self.files.listing(self.home) if "sidebar" in name
        )
        categories = (
            file
            for folder in self._layout.docs
            for file in self.files.under(folder)
            if "/_category_." in file
        )
        text = "\n".join(map(self.files.text, (*sidebars, *categories)))
        slugs = re.findall(r"""\bslug["']?: *+["']?([^\s"',]++)""", text)
        return frozenset(
            self.key(paths.join(base, slug)) for base in self._layout.docs.values() for slug in slugs
        )

    def included(self, page: str, name: str) -> list[str] | None:
        if name.startswith("@site/"):
            return super().included(self.config, name.removeprefix("@site/"))
        return super().included(page, name)

    def may_add_anchor(self, page: str, name: str) -> bool:
        return bool(_OWN_COMPONENT.search(without_fences(self.files.text(page))))


def _doc_route(stem: str, identifier: str, slug: str) -> str:
    if slug.startswith("/"):
        return slug
    folder, _, name = _NUMBER_PREFIX.sub("", stem).rpartition("/")
    if not slug and name.lower() in ("index", "readme", paths.name(folder).lower()):
        return f"/{folder}/".replace("//", "/")
    return posixpath.normpath(posixpath.join("/", folder, slug or identifier or name))

"""mdBook."""

import re
from collections.abc import Iterable
from functools import cached_property

from msgspec.structs import replace

from polite_checker.extract.document import Written
from polite_checker.extract.markdown.dialect import Dialect
from polite_checker.extract.markdown.dialects import MDBOOK
from polite_checker.site import paths
from polite_checker.site.generators.routed import RoutedSite, folder_route
from polite_checker.site.generators.site import Target, needs_build
from polite_checker.site.settings_files import string, table

_BUILT_IN = ("/", "/index.html", "/print.html", "/404.html", "/favicon.png", "/favicon.svg")
_NAMES_A_FILE = re.compile(r"/|\.(?:html|md|png|svg|jpe?g|gif|webp|pdf|css|js|txt|zip)$", re.IGNORECASE)
_ADDED_BY_PREPROCESSORS = re.compile(r"admonition-|listing-|r-")


class MdBook(RoutedSite):
    name = "mdBook"
    page_suffixes = (".md",)
    adds_prefix = False

    @cached_property
    def dialect(self) -> Dialect:
        return replace(MDBOOK, own_definitions="preprocessor" not in self.settings)

    def source_folder(self) -> str:
        return string(table(self.settings, "book"), "src", "src")

    def detected_address(self) -> str:
        return string(table(self.settings, "output", "html"), "site-url")

    def routes_of(self, page: str) -> Iterable[str]:
        stem = paths.without_suffix(paths.below(page, self.root))
        return [folder_route(stem, ("index", "README", "readme")) or f"/{stem}.html"]

    def locate(self, source: str, path: str, written: Written) -> Target:
        # mdBook turns `.md` into `.html` in links, in raw HTML too.
        file = self.beside(source, path)
        if paths.is_within(file, self.root) and self.files.is_file(file):
            return Target(file)
        target = super().locate(source, re.sub(r"\.md$", ".html", path), Written.HTML)
        if self.files.is_file(target.path) or not target.has_anchors:
            return target
        if path.startswith("/") and not self.detected_address() and not self.url:
            return needs_build(file, "it is not known where on its host the book is published")
        if "preprocessor" in self.settings and not _NAMES_A_FILE.search(path):
            return needs_build(file, "a preprocessor may resolve it")
        return Target(file, target.reason, target.detail)

    def page_at(self, route: str) -> Target | None:
        built_in = Target(paths.join(self.root, route), has_anchors=False) if route in _BUILT_IN else None
        return super().page_at(route) or built_in

    def redirect_rules(self) -> list[str]:
        moved = table(self.settings, "output", "html", "redirect")
        return [
            f"/{old.lstrip('/')} {self.route_from('/' + old.lstrip('/'), new) if '://' not in new else new}"
            for old, new in moved.items()
            if isinstance(new, str)
        ]

    def may_add_anchor(self, page: str, name: str) -> bool:
        moved = table(self.settings, "output", "html", "redirect")
        old = f"{paths.without_suffix(paths.below(page, self.root))}.html#{name}"
        preprocessed = "preprocessor" in self.settings and _ADDED_BY_PREPROCESSORS.match(name)
        return bool(preprocessed) or old in moved or f"/{old}" in moved

"""VitePress."""

import re
from collections.abc import Iterable
from functools import cached_property

from polite_checker.extract.document import Written
from polite_checker.extract.markdown.dialects import VITEPRESS
from polite_checker.site import paths
from polite_checker.site.generators.routed import RoutedSite, folder_route
from polite_checker.site.generators.site import Target
from polite_checker.site.settings_files import javascript_string

_GENERATED = re.compile(r"/(?:llms[\w-]*\.txt|sitemap\.xml|[\w-]+\.rss|feed\.xml)$")
# A page that Vue writes. A badge in a heading adds nothing.
_COMPONENT = re.compile(r"^<(?!Badge)[A-Z]\w+|\sv-for=|\s:id=", re.MULTILINE)


class VitePress(RoutedSite):
    name = "VitePress"
    page_suffixes = (".md",)
    dialect = VITEPRESS

    @cached_property
    def _script(self) -> str:
        """The config, and the files beside it that hold parts of it."""
        folder = paths.parent(self.config)
        others = (paths.join(folder, name) for name in self.files.listing(folder))
        parts = (self.files.text(file) for file in others if self.config and file != self.config)
        return "\n".join((self.files.text(self.config), *(text for text in parts if "defineConfig" in text)))

    def source_folder(self) -> str:
        return javascript_string(self._script, "srcDir")

    def detected_address(self) -> str:
        top_level = re.search(r"""^(?: {2}|\t)base: *["'`](/[^"'`$]*)["'`]""", self._script, re.MULTILINE)
        return top_level[1] if top_level else ""

    def static_folders(self) -> Iterable[str]:
        return paths.join(self.root, "public"), self.root

    def routes_of(self, page: str) -> Iterable[str]:
        stem = paths.without_suffix(paths.below(page, self.root))
        return [folder_route(stem, ["index"]) or f"/{stem}"]

    def by_source(self, source: str, path: str, written: Written) -> Target | None:
        target = self.beside(source, path)
        if paths.suffix(path) != ".md" and self.files.is_file(target):  # Vite bundles assets from anywhere
            return Target(target)
        return super().by_source(source, path, written)

    def may_generate(self, route: str) -> str | None:
        if re.search(r"\brewrites\b", self._script):
            return "the config's rewrites may provide it"
        folder = self.files.nearest_folder(paths.join(self.root, route))
        if any("[" in name for name in self.files.listing(folder)):
            return "a dynamic route may provide it"
        return "a plugin may provide it" if _GENERATED.search(route) else None

    def included(self, page: str, name: str) -> list[str] | None:
        return super().included(page, name.removeprefix("@"))

    def may_add_anchor(self, page: str, name: str) -> bool:
        return "slugify" in self._script or bool(_COMPONENT.search(self.files.text(page)))

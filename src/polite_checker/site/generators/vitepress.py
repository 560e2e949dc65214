"""VitePress."""

import re
from collections.abc import Iterable
from functools import cached_property

from polite_checker.extract.document import Written
from polite_checker.extract.markdown.dialects import VITEPRESS
from polite_checker.extract.markdown.fences import without_fences
from polite_checker.site import paths
from polite_checker.site.generators.routed import RoutedSite, folder_route
from polite_checker.site.generators.site import Target
from polite_checker.site.generators.vitepress_rewrites import Rewrites
from polite_checker.site.settings_files import javascript_string

_GENERATED = re.compile(r"/(?:llms[\w-]*\.txt|sitemap\.xml|[\w-]+\.rss|feed\.xml)$")
_COMPONENT = re.compile(r"^<(?!Badge)([A-Z]\w+)", re.MULTILINE)
_BOUND_IDS = re.compile(r"\sv-for=|\s:id=")
_WRITES_ANCHORS = re.compile(r"[\s:]id=|v-html|<[A-Z]\w+[\s/]")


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

    @cached_property
    def _rewrites(self) -> Rewrites:
        return Rewrites(self._script)

    def source_folder(self) -> str:
        return javascript_string(self._script, "srcDir")

    def detected_address(self) -> str:
        top_level = re.search(r"""^(?: {2}|\t)base: *["'`](/[^"'`$]*)["'`]""", self._script, re.MULTILINE)
        return top_level[1] if top_level else ""

    def static_folders(self) -> Iterable[str]:
        return paths.join(self.root, "public"), self.root

    def routes_of(self, page: str) -> Iterable[str]:
        stem = paths.without_suffix(self._rewrites.apply(paths.below(page, self.root)))
        return [folder_route(stem, ["index"]) or f"/{stem}"]

    def key(self, route: str) -> str:
        return super().key(route.removesuffix(".md"))

    def by_source(self, source: str, path: str, written: Written) -> Target | None:
        target = self.beside(source, path)
        if paths.suffix(path) != ".md" and self.files.is_file(target):  # Vite bundles assets from anywhere
            return Target(target)
        page = super().by_source(source, path, written)
        is_rewritten = page and "rewrites" in self._script and not self.files.is_file(page.path)
        return None if is_rewritten else page

    def may_generate(self, route: str) -> str | None:
        if not self._rewrites.are_known:
            return "the config's rewrites may provide it"
        folder = self.files.nearest_folder(paths.join(self.root, route))
        if any("[" in name for name in self.files.listing(folder)):
            return "a dynamic route may provide it"
        return "a plugin may provide it" if _GENERATED.search(route) else None

    def included(self, page: str, name: str) -> list[str] | None:
        return super().included(page, name.removeprefix("@"))

    def may_add_anchor(self, page: str, name: str) -> bool:
        text = self.files.text(page)
        if "slugify" in self._script or _BOUND_IDS.search(text):
            return True
        return not self._plain_components.issuperset(_COMPONENT.findall(without_fences(text)))

    @cached_property
    def _plain_components(self) -> frozenset[str]:
        """The theme's own components that write no id."""
        files = (
            file
            for file in self.files.under(paths.join(self.home, ".vitepress/theme"))
            if file.endswith(".vue")
        )
        plain = (file for file in files if not _WRITES_ANCHORS.search(self.files.text(file)))
        return frozenset(paths.name(paths.without_suffix(file)) for file in plain)

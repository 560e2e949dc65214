"""Documents that no generator claims, read as GitHub shows them."""

import re

from polite_checker.extract.document import Written
from polite_checker.site import paths
from polite_checker.site.generators.site import Setup, Site, Target, missing, needs_build

_LINE_OR_README = re.compile(r"L\d+(?:C\d+)?(?:-L\d+(?:C\d+)?)?|readme|readme-ov-file")
_FORGE_PAGES = re.compile(
    r"(?:\.\./)+(?:-|actions|archive|blob|commits?|compare|discussions|graphs|issues|labels|milestones?"
    r"|projects|pulls?|raw|releases|security|stargazers|tags|tree|wiki|workflows)(?:/|$)"
)


class GitHub(Site):
    name = "GitHub Markdown"

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self._root_stated = setup.root is not None
        self._near_generator = setup.near_generator
        self._in_repository = ".git" in self.files.listing(self.home)
        self._plain_anchors: dict[str, set[str]] = {}

    def locate(self, source: str, path: str, written: Written) -> Target:
        if written is Written.DOCNAME:
            return self._docname(source, path)
        target = self.beside(source, path)
        if self.files.is_folder(target):
            names = (name for name in self.files.listing(target) if name.lower().startswith("readme."))
            readme = next(names, None)
            return Target(paths.join(target, readme)) if readme else Target(target)
        if self.files.is_file(target):
            return Target(target)
        if path.startswith("/") and not self._starts_at_root(path):
            return needs_build(target, "it is not known which folder / means; site.root can say")
        if not paths.is_within(target, self.home) and (self._in_repository or _FORGE_PAGES.match(path)):
            return needs_build(target, "it leads out of the repository's files")
        if _FORGE_PAGES.match(path) and paths.parent(target) == self.home:
            return needs_build(target, "it may be a page of the repository's host")
        if target.endswith(".html") and self.files.is_file(target.removesuffix("html") + "md"):
            return needs_build(target, "it names the built form of a Markdown file")
        if self._in_absent_submodule(target):
            return needs_build(target, "it leads into a submodule that is not checked out")
        return missing(target)

    def _docname(self, source: str, name: str) -> Target:
        target = self.beside(source, name)
        file = self.files.first_file(f"{target}.rst", f"{target}.md", target)
        return Target(file) if file else needs_build(target, "no conf.py was found for this Sphinx document")

    def _starts_at_root(self, path: str) -> bool:
        """`/guide/setup` may be a route of a site that we do not know, unless the root has a `guide`."""
        first = path.lstrip("/").partition("/")[0]
        is_file_name = self._in_repository and paths.suffix(path) not in ("", ".html")
        signs = (is_file_name, first in self.files.listing(self.root))
        return self._root_stated or (all(signs) if self._near_generator else any(signs))

    def _in_absent_submodule(self, target: str) -> bool:
        modules = re.findall(r"path *= *(.+)", self.files.text(paths.join(self.home, ".gitmodules")))
        folders = (paths.join(self.home, module.strip()) for module in modules)
        return any(paths.is_within(target, folder) and not self.files.listing(folder) for folder in folders)

    def has_anchor(self, page: str, name: str, anchors: frozenset[str]) -> bool:
        if page not in self._plain_anchors:
            self._plain_anchors[page] = set(map(_plain, anchors))
        return bool(_LINE_OR_README.fullmatch(name)) or _plain(name) in self._plain_anchors[page]


def _plain(anchor: str) -> str:
    return anchor.lower().removeprefix("user-content-")

"""Documents, each read once, and the anchors that their pages will have."""

from msgspec import Struct

from polite_checker.extract.document import Document, UnreadableError
from polite_checker.site import paths
from polite_checker.site.detection import Sites
from polite_checker.site.files import Files, refuse_beyond
from polite_checker.site.formats import STDIN, format_of
from polite_checker.site.generators.site import Site


class Anchors(Struct, frozen=True):
    names: frozenset[str]
    complete: bool  # False when the build may add more


class Library:
    def __init__(self, files: Files, sites: Sites, stdin: bytes | None = None) -> None:
        self._files = files
        self._sites = sites
        self._stdin = stdin or b""
        self._documents: dict[str, Document] = {}
        self._anchors: dict[str, Anchors | None] = {}

    def document(self, path: str) -> Document:
        """Raises UnreadableError."""
        if path not in self._documents:
            self._documents[path] = self._read(path, self._sites.of(path))
        return self._documents[path]

    def content(self, path: str, limit: int) -> bytes:
        if paths.name(path) != STDIN:
            return self._files.read(path, limit)
        refuse_beyond(limit, len(self._stdin))
        return self._stdin

    def _read(self, path: str, site: Site) -> Document:
        form = format_of(path, site)
        return form.read(self.content(path, form.limit), path, site)

    def anchors(self, page: str) -> Anchors | None:
        """None for a file whose fragments are no ids, such as a PDF or source code."""
        if page not in self._anchors:
            is_page = self._files.is_file(page) and format_of(page, self._sites.of(page)).is_page
            self._anchors[page] = self._gather(page) if is_page or paths.name(page) == STDIN else None
        return self._anchors[page]

    def _gather(self, page: str) -> Anchors:
        site = self._sites.of(page)
        names, complete = {""}, True
        parts = [page]
        for part in parts:
            try:  # an included file is rendered by the site that includes it
                document = self.document(part) if self._sites.of(part) is site else self._read(part, site)
            except UnreadableError:
                complete = False
                continue
            names |= document.anchors
            complete &= not document.generated
            for name in document.includes:
                included = site.included(part, name)
                complete &= included is not None
                parts += (file for file in included or () if file not in parts)
        return Anchors(frozenset(names), complete)

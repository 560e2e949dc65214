"""The documents of one file tree, each read once, and the anchors that their pages will have."""

from contextlib import suppress

from msgspec import Struct

from polite_checker.config.schema import Config
from polite_checker.extract.document import Document, UnreadableError
from polite_checker.site import paths
from polite_checker.site.detection import Sites
from polite_checker.site.files import Files, refuse_beyond
from polite_checker.site.formats import STDIN, format_of
from polite_checker.site.generators.site import Site


class Anchors(Struct, frozen=True):
    names: frozenset[str]
    complete: bool  # False when the build may add more
    unread: str = ""  # why the page, or a part of it, could not be read


class Library:
    def __init__(self, files: Files, config: Config, stdin: bytes | None = None) -> None:
        self.files = files
        self.sites = Sites(files, config)
        self.loaded: dict[str, Document] = {}
        self.includers: dict[str, list[str]] = {}  # a file: the pages that include it
        self._stdin = stdin or b""
        self._anchors: dict[str, Anchors | None] = {}

    def document(self, path: str) -> Document:
        """Raises UnreadableError."""
        if path not in self.loaded:
            self.loaded[path] = self._read(path, self.sites.of(path))
        return self.loaded[path]

    def content(self, path: str) -> bytes:
        limit = format_of(path, self.sites.of(path)).limit
        if paths.name(path) != STDIN:
            return self.files.read(path, limit)
        refuse_beyond(limit, len(self._stdin))
        return self._stdin

    def _read(self, path: str, site: Site) -> Document:
        return format_of(path, site).read(self.content(path), path, site)

    def take_in_parts(self, page: str) -> list[str]:
        """The documents that a page includes."""
        site = self.sites.of(page)
        files = (file for name in self.document(page).includes for file in site.included(page, name) or ())
        parts = [file for file in files if format_of(file, site).is_page]
        for part in parts:
            self.includers.setdefault(part, []).append(page)
            if site.roles and self.sites.of(part) is not site:  # its roles make links of the part's text
                with suppress(UnreadableError):
                    self.loaded[part] = self._read(part, site)
        return parts

    def anchors(self, page: str) -> Anchors | None:
        """None for a file whose fragments are no ids, such as a PDF or source code."""
        if page not in self._anchors:
            is_page = self.files.is_file(page) and format_of(page, self.sites.of(page)).is_page
            self._anchors[page] = self._gather(page) if is_page or paths.name(page) == STDIN else None
        return self._anchors[page]

    def _gather(self, page: str) -> Anchors:
        site = self.sites.of(page)
        names: set[str] = set()
        complete, unread = True, ""
        parts = [page]
        for part in parts:
            try:  # an included file is rendered by the site that includes it
                document = self.document(part) if self.sites.of(part) is site else self._read(part, site)
            except UnreadableError as error:
                unread = str(error)
                continue
            names |= document.anchors
            complete &= not document.generated
            for name in document.includes:
                included = site.included(part, name)
                complete &= included is not None
                parts += (file for file in included or () if file not in parts)
        return Anchors(frozenset(names), complete, unread)

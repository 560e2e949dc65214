"""What the scan of one document has found so far."""

import re
from collections.abc import Mapping

from polite_checker.extract import slugs
from polite_checker.extract.document import Use, Written

_ESCAPE_OR_SPACE = re.compile(r"\\(.?)|\s+", re.DOTALL)
_EMAIL = re.compile(r"[\w.+-]++@[\w-]++(?:\.[\w-]++)++")
_PATH_ESCAPES = str.maketrans({"%": "%25", "#": "%23", "?": "%3F"})


class Findings:
    def __init__(self, roles: Mapping[str, str]) -> None:
        self.roles = roles
        self.uses: list[Use] = []
        self.local_targets: list[tuple[str, str, tuple[int, int]]] = []  # name, destination and place
        self.anchors: set[str] = set()
        self.titles: list[str] = []
        self.includes: list[str] = []
        self.generated = False
        self.comment_lines: set[int] = set()  # the first of each
        self.fixed_width_lines: set[int] = set()

    def add(self, href: str, place: tuple[int, int], written: Written = Written.MARKUP) -> None:
        if href:
            self.uses.append(Use(href, *place, written))

    def add_uri(self, source: str, place: tuple[int, int]) -> None:
        """A destination, which may be wrapped over lines. One that ends in `_` names another target."""
        if "://" in source or not source.endswith("_") or source.endswith("\\_"):
            uri = unescaped(source)
            self.add(f"mailto:{uri}" if _EMAIL.fullmatch(uri) else uri, place)

    def add_path(self, path: str, place: tuple[int, int]) -> None:
        """A file's name, in which no character has the meaning that it has in a URL."""
        self.add(path if "://" in path else path.translate(_PATH_ESCAPES), place)

    def add_anchor(self, name: str) -> None:
        if anchor := slugs.docutils(name):
            self.anchors.add(anchor)


def unescaped(uri: str) -> str:
    """White space leaves a URI, unless a backslash keeps it."""
    return _ESCAPE_OR_SPACE.sub(lambda match: (match[1] or "").replace("\n", " "), uri).strip()

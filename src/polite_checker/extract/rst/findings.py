"""What the scan of one document has found so far."""

import re
import unicodedata
from collections.abc import Mapping

from polite_checker.extract.document import Use, Written
from polite_checker.extract.rst.lines import Passage

_ESCAPE_OR_SPACE = re.compile(r"\\(.?)|\s+", re.DOTALL)
_EMAIL = re.compile(r"[\w.+-]++@[\w-]++(?:\.[\w-]++)++")
_PATH_ESCAPES = str.maketrans({"%": "%25", "#": "%23", "?": "%3F"})
# Letters that docutils spells out in an id, since Unicode gives them no plain form.
_PLAIN_LETTERS = str.maketrans(
    {"ß": "sz", "æ": "ae", "œ": "oe", "ø": "o", "đ": "d", "ħ": "h", "ı": "i", "ł": "l", "ŧ": "t"}
)


class Findings:
    def __init__(self, roles: Mapping[str, str]) -> None:
        self.roles = roles
        self.uses: list[Use] = []
        self.anchors: set[str] = set()
        self.comments: list[Passage] = []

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
        letters = unicodedata.normalize("NFKD", name.lower().translate(_PLAIN_LETTERS))
        words = re.findall(r"[a-z0-9]+", letters.encode("ascii", "ignore").decode())
        if anchor := "-".join(words).lstrip("-0123456789"):
            self.anchors.add(anchor)


def unescaped(uri: str) -> str:
    """White space leaves a URI, unless a backslash keeps it."""
    return _ESCAPE_OR_SPACE.sub(lambda match: (match[1] or "").replace("\n", " "), uri).strip()

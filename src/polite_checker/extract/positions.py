"""Offsets in a text to lines and columns."""

import re
from bisect import bisect_right

_LINE_END = re.compile(r"\r\n?|\n")


class Positions:
    def __init__(self, text: str) -> None:
        self._starts = [0, *(match.end() for match in _LINE_END.finditer(text))]

    def at(self, offset: int) -> tuple[int, int]:
        """The line and column, both from 1, of a character offset."""
        line = bisect_right(self._starts, offset)
        return line, offset - self._starts[line - 1] + 1

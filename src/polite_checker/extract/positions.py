"""Offsets in a text to lines and columns."""

import re
from bisect import bisect_right

_LINE_END = re.compile(r"\r\n?|\n")


class Positions:
    def __init__(self, text: str) -> None:
        self._starts = [0, *(match.end() for match in _LINE_END.finditer(text))]
        self._length = len(text)

    def at(self, offset: int) -> tuple[int, int]:
        """The line and column, both from 1, of a character offset."""
        line = bisect_right(self._starts, offset)
        return line, offset - self._starts[line - 1] + 1

    def offset(self, line: int, column: int = 1) -> int:
        return self._starts[min(line, len(self._starts)) - 1] + column - 1

    def width(self, line: int) -> int:
        """The characters in a line, with its end."""
        return (self._starts[line] if line < len(self._starts) else self._length) - self._starts[line - 1]

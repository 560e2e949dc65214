"""Grid and simple tables, cut into cells so that a link which wraps inside its cell is read whole."""

import re
from collections.abc import Iterator
from itertools import pairwise
from unicodedata import east_asian_width

from polite_checker.extract.rst.lines import Cursor, Line, line_of

_GRID_BORDER = re.compile(r"\+[-=][-=+]*\+")
_SIMPLE_BORDER = re.compile(r"=++(?: ++=++)++")
_RULE = re.compile(r"[-=+ ]*")
_PAD = "\0"  # fills the second column of a wide character


def take_table(first: Line, cursor: Cursor) -> Iterator[list[Line]] | None:
    """The cells of the table that starts with this line, if one does."""
    if _GRID_BORDER.fullmatch(first.text):
        return _grid_cells(first, cursor.take_adjoining(first, first.indent))
    if _SIMPLE_BORDER.fullmatch(first.text):
        return _simple_cells(first, _take_simple_body(first, cursor))
    return None


def _grid_cells(top: Line, lines: list[Line]) -> Iterator[list[Line]]:
    row: list[Line] = []
    for line in lines:
        if not _GRID_BORDER.fullmatch(line.text):
            row.append(line)
            continue
        drawn = [_drawn(line, top) for line in row]
        corners = sorted(
            {corner.start() for border in (top, line) for corner in re.finditer(r"\+", border.text)}
        )
        walls = [at for at in corners if all(text[at : at + 1] in ("|", "+") for text in drawn)]
        # The text past the last straight wall is a cell too, so that a crooked row hides no link.
        walls.append(max(map(len, drawn), default=0))
        yield from _cut(row, top, [(left + 1, right) for left, right in pairwise(walls)])
        top, row = line, []


def _take_simple_body(top: Line, cursor: Cursor) -> list[Line]:
    lines = []
    while (line := cursor.peek()) and line.indent >= top.indent:
        lines.append(cursor.take())
        if _SIMPLE_BORDER.fullmatch(line.text) and not cursor.below(line):
            break
    return lines


def _simple_cells(top: Line, lines: list[Line]) -> Iterator[list[Line]]:
    starts = [column.start() for column in re.finditer("=+", top.text)]
    rows: list[list[Line]] = [[]]
    for line in lines:
        if line.indent - top.indent < starts[1] - 1:
            rows.append([])
        rows[-1].append(line)
    for row in filter(None, rows):
        drawn = [_drawn(line, top) for line in row]
        width = max(map(len, drawn))
        # Text that runs through the gap between two columns spans them.
        crossed = {at for text in drawn for at in starts[1 : len(text)] if text[at - 1 : at].strip()}
        gaps = [at for at in starts[:width] if at < width and at not in crossed]
        yield from _cut(row, top, list(pairwise([*gaps, width])))


def _drawn(line: Line, top: Line) -> str:
    """The line with one character for each column that it takes on screen, from the table's left edge."""
    text = line.text
    if not text.isascii():
        text = "".join(char + _PAD if east_asian_width(char) in "WF" else char for char in text)
    return " " * (line.indent - top.indent) + text


def _cut(row: list[Line], top: Line, spans: list[tuple[int, int]]) -> list[list[Line]]:
    cells: list[list[Line]] = [[] for _ in spans]
    for line in row:
        drawn, first_column = _drawn(line, top), line.column - (line.indent - top.indent)
        for cell, (start, end) in zip(cells, spans, strict=True):
            if start >= len(drawn):
                break
            source = drawn[start:end]
            if not _RULE.fullmatch(source):
                cell.append(line_of(source.replace(_PAD, ""), line.number, first_column + start))
            first_column -= source.count(_PAD)
    return cells

"""Jupyter notebooks: the links of their Markdown cells, placed in the notebook's own JSON text."""

import json
import re
from bisect import bisect_right
from collections.abc import Iterator

from msgspec.structs import replace

from polite_checker.extract.document import Document, UnreadableError
from polite_checker.extract.markdown.dialect import Dialect
from polite_checker.extract.markdown.fences import unclosed_fence
from polite_checker.extract.markdown.reader import read_markdown
from polite_checker.extract.positions import Positions

_STRING = re.compile(r'"[^"\\]*+(?:\\.[^"\\]*+)*+"')
_ESCAPE = re.compile(r"\\u[dD][89abAB]\w\w\\u[dD][c-fC-F]\w\w|\\u\w{4}|\\.")


def read_notebook(text: str, dialect: Dialect) -> Document:
    pieces: list[str] = []
    starts, origins = [0], [0]  # from each start in the Markdown, text runs on as from its origin in the JSON
    length = 0
    for cell in _markdown_cells(text):
        first = len(pieces)
        for string in cell:
            shift = string.start() + 1 - length
            starts.append(length)
            origins.append(length + shift)
            for escape in _ESCAPE.finditer(text, *string.span()):
                shift += len(escape[0]) - 1
                starts.append(escape.end() - shift)
                origins.append(escape.end())
            pieces.append(json.loads(string[0]))
            length += len(pieces[-1])
        # Jupyter renders each cell alone, so a code block that is left open ends with its cell.
        pieces.append(f"\n{unclosed_fence(''.join(pieces[first:]))}\n")
        length += len(pieces[-1])
    markdown = "".join(pieces).encode(errors="replace").decode()  # JSON can spell half a character
    in_markdown, in_json = Positions(markdown), Positions(text)

    def place(line: int, column: int) -> dict[str, int]:
        offset = in_markdown.offset(line, column)
        run = bisect_right(starts, offset) - 1
        return dict(zip(("line", "column"), in_json.at(origins[run] + offset - starts[run]), strict=True))

    document = read_markdown(markdown, dialect)
    return replace(
        document,
        uses=tuple(replace(use, **place(use.line, use.column)) for use in document.uses),
        notes=tuple(replace(note, **place(note.line, note.column)) for note in document.notes),
    )


def _markdown_cells(text: str) -> Iterator[list[re.Match[str]]]:
    """Each Markdown cell's source, as the JSON strings that spell it."""
    try:
        json.loads(text)
    except (ValueError, RecursionError) as error:
        raise UnreadableError(f"not a notebook: {error}") from None
    # The JSON parser gives no positions, so each string is swapped for its number before parsing.
    strings: list[re.Match[str]] = []

    def numbered(string: re.Match[str]) -> str:
        if string[0] in ('"cells"', '"cell_type"', '"markdown"', '"source"'):
            return string[0]
        strings.append(string)
        return f'"{len(strings) - 1}"'

    notebook = json.loads(_STRING.sub(numbered, text))
    cells = notebook.get("cells") if isinstance(notebook, dict) else None
    if not isinstance(cells, list):
        raise UnreadableError("not a notebook of format 4: it has no list of cells")
    for cell in cells:
        match cell:
            case {"cell_type": "markdown", "source": source}:
                lines = source if isinstance(source, list) else [source]
                yield [strings[int(line)] for line in lines if isinstance(line, str) and line.isdigit()]

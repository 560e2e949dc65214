"""Writing CSV whose cells a spreadsheet reads as text, never as formulas."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from polite_checker.report.escaping import printable

Cell = str | int | bool | None

# Where the list separator is a semicolon, a spreadsheet starts a new cell after each one.
_FORMULA = re.compile(r"""(^|;)(?=[\s"]*[-=+@－＝＋＠])""")


class _Echo:
    """Makes `writerow` return its line."""

    def write(self, line: str) -> str:
        return line


def csv_lines(header: Sequence[str], rows: Iterable[Iterable[Cell]]) -> Iterator[str]:
    writer = csv.writer(_Echo(), lineterminator="\n")
    yield writer.writerow(header)
    for row in rows:
        yield writer.writerow(map(_inert, row))


@lru_cache(maxsize=4096, typed=True)  # most cells repeat from row to row
def _inert(cell: Cell) -> str:
    if not isinstance(cell, str):
        return "" if cell is None else str(cell).lower()
    text = printable(cell)
    return text if text[:1].isalnum() and ";" not in text else _FORMULA.sub(r"\1'", text)

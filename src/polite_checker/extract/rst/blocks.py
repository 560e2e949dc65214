"""Block structure, in one pass over the lines.

No tree is built: indentation matters only for where a paragraph ends and how much a literal block, comment
or directive takes, so nesting costs nothing.
"""

import re
from collections.abc import Sequence

from polite_checker.extract.rst.directives import PROSE, read_directive
from polite_checker.extract.rst.findings import Findings
from polite_checker.extract.rst.inline import read_inline, shown_text
from polite_checker.extract.rst.lines import Cursor, Line, Passage
from polite_checker.extract.rst.tables import take_table

_ORDINAL = r"(?:[0-9]{1,9}|[a-zA-Z#]|[ivxlcdm]{2,9}|[IVXLCDM]{2,9})"
_DIRECTIVE = r"\.\.\s++(?:\|[^|]{1,200}+\|\s++)?(?P<directive>[^\W_][\w.:+-]{0,80}?) ?::"
# The text after a bullet sets the indent of its item; after any other marker, the next line does.
_MARKER = re.compile(
    rf"(?:(?P<bullet>[-*+•‣⁃])|(?P<ordinal>\(?{_ORDINAL}\)|{_ORDINAL}\.)|{_DIRECTIVE}"
    r"|\.\.\s++\[[\w#*.-]{1,200}+\]|:(?![:\s])(?:[^:\\]|\\.|:(?![\s`]|$)){1,200}+:|\|)(?:\s++|$)"
)
_TARGET = re.compile(r"(?:\.\.\s++_(?P<name>`[^`]++`|(?:[^:\\]|\\.|:(?!\s|$))++) ?:|__)(?:\s++|$)")
_EXPLICIT = re.compile(r"(?:\.\.|__)(?:\s++|$)")
_ADORNMENT = re.compile(r"([!-/:-@\[-`{-~])\1*+")
_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")
_DEEPEST_TABLE = 4  # tables in tables beyond this are read as prose


def read_blocks(lines: Sequence[Line], findings: Findings, tables_around: int = 0) -> None:
    cursor = Cursor(lines)
    while cursor:
        line = cursor.take()
        at, hanging_from = _markers(line, cursor)
        line = line.after(at)
        if not line.text:
            continue
        if _EXPLICIT.match(line.text):
            _read_explicit(line, cursor, findings)
        elif line.text.startswith(">>> "):
            cursor.take_adjoining(line, line.indent)
        elif line.text[0] in "+=" and tables_around < _DEEPEST_TABLE and (cells := take_table(line, cursor)):
            for cell in cells:
                findings.fixed_width_lines.update(line.number for line in cell)
                read_blocks(cell, findings, tables_around + 1)
        elif not _ADORNMENT.fullmatch(line.text) or line.text == "::":
            _read_text(line, hanging_from, cursor, findings)


def _markers(line: Line, cursor: Cursor) -> tuple[int, int | None]:
    """Where the text starts after any markers, and the last one's indent if the text hangs from it."""
    at, hanging_at = 0, None
    while marker := _MARKER.match(line.text, at):
        if marker["directive"] and marker["directive"].lower() not in PROSE:
            break
        below = cursor.below(line)
        if marker["ordinal"] and below and not at and _continues_prose(line, below):
            break
        at, hanging_at = marker.end(), None if marker["bullet"] or marker["ordinal"] else at
    return at, None if hanging_at is None else line.after(hanging_at).indent


def _continues_prose(line: Line, below: Line) -> bool:
    """`1. Intro` above an underline is a title, and `A. Name` above more words is a sentence."""
    return _underlines(below, line) or (below.indent == line.indent and not _MARKER.match(below.text))


def _read_explicit(line: Line, cursor: Cursor, findings: Findings) -> None:
    if (marker := _MARKER.match(line.text)) and marker["directive"]:
        read_directive(marker["directive"].lower(), line.after(marker.end()), line.indent, cursor, findings)
    elif line.text.startswith("__") or line.text[2:].lstrip().startswith("_"):
        passage = Passage([line, *cursor.take_adjoining(line, line.indent + 1)])
        if not (target := _TARGET.match(passage.text)):
            cursor.take_indented(line.indent)  # docutils takes a malformed target for a comment
        else:
            _read_target(
                target["name"] or "_", passage.text[target.end() :], passage.at(target.end()), findings
            )
    elif line.text != ".." or cursor.below(line):  # an empty comment takes nothing with it
        findings.comment_lines.add(line.number)
        cursor.take_indented(line.indent)


def _read_target(name: str, destination: str, place: tuple[int, int], findings: Findings) -> None:
    if not destination:
        findings.add_anchor(name)
    elif name == "_" or "://" in destination:  # a shared file of URLs is referred to from elsewhere
        findings.add_uri(destination, place)
    else:
        findings.local_targets.append((name, destination, place))


def _read_text(line: Line, hanging_from: int | None, cursor: Cursor, findings: Findings) -> None:
    below = cursor.below(line)
    if below and _underlines(below, line):
        cursor.take()
        findings.fixed_width_lines.add(line.number)
        findings.add_anchor(title := shown_text(line.text))
        findings.titles.append(title)
        read_inline(Passage([line]), findings)
        return
    indent = line.indent
    if hanging_from is not None:
        following = cursor.peek()
        # Without a second line, the body's indent is unknown: assume the usual, less than a literal block's.
        indent = below.indent if below else following.indent - 1 if following else indent
        indent = max(indent, hanging_from + 1)
    lines = [line]
    while (below := cursor.below(lines[-1])) and below.indent == indent:
        lines.append(cursor.take())
    read_inline(Passage(lines), findings)
    if lines[-1].text.endswith("::") and not lines[-1].text.endswith("\\::"):
        _skip_literal_block(indent, cursor)


def _underlines(below: Line, title: Line) -> bool:
    long_enough = len(below.text) >= min(4, len(title.text))
    is_rule = below.text != "::" and bool(_ADORNMENT.fullmatch(below.text))
    return is_rule and long_enough and below.indent <= title.indent


def _skip_literal_block(indent: int, cursor: Cursor) -> None:
    if cursor.take_indented(indent):
        return
    quoted = cursor.peek()
    if quoted and quoted.indent == indent and _PUNCTUATION.match(quoted.text):
        cursor.take_adjoining(cursor.take(), indent)

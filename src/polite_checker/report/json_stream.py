"""Writing JSON a row at a time, in a form that is safe to print."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from datetime import UTC, datetime

import msgspec

from polite_checker.report.escaping import INVISIBLE, RUNNER_COMMAND

_UNSAFE = re.compile(f"[{INVISIBLE}]|{RUNNER_COMMAND}")
_SURROGATE = re.compile(r"[\ud800-\udfff]")


def encoded(value: object) -> str:
    """One line of JSON. What a terminal or CI runner would obey is escaped, and decodes as it was."""
    try:
        text = msgspec.json.encode(value).decode()
    except UnicodeEncodeError:  # an undecodable file name; strict parsers reject lone surrogates
        text = _SURROGATE.sub("\ufffd", json.dumps(msgspec.to_builtins(value), ensure_ascii=False))
    if text.isascii() and "\x7f" not in text and "##" not in text:
        return text
    return _UNSAFE.sub(lambda match: "\\u0023" if match[0] == "#" else json.dumps(match[0])[1:-1], text)


def document(head: Mapping[str, object], name: str, rows: Iterable[object]) -> Iterator[str]:
    """An object with the members of `head`, then `rows` as an array under `name`, one a line."""
    yield "{\n"
    for key, value in head.items():
        yield f'"{key}": {encoded(value)},\n'
    yield f'"{name}": ['
    separator = "\n"
    for row in rows:
        yield separator + encoded(row)
        separator = ",\n"
    yield "\n]}\n"


def timestamp(time: datetime | None) -> str | None:
    """In UTC and to the second, as in 2027-01-02T10:00:00Z."""
    return f"{time.astimezone(UTC).isoformat()[:19]}Z" if time else None

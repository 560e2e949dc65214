"""Changes to a file's bytes."""

from collections.abc import Iterable

from msgspec import Struct


class Edit(Struct, frozen=True):
    start: int
    end: int
    replacement: bytes


def edited(data: bytes, edits: Iterable[Edit], start: int = 0, end: int | None = None) -> bytes:
    """data[start:end] after the edits, which are in order and lie within it."""
    parts: list[bytes] = []
    for edit in edits:
        parts += data[start : edit.start], edit.replacement
        start = edit.end
    return b"".join([*parts, data[start:end]])

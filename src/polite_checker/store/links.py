"""Reading and writing the table of links."""

import sqlite3
from collections.abc import Callable, Iterable, Sequence
from datetime import UTC, datetime
from typing import Any, NamedTuple

from polite_checker.model.report import Link
from polite_checker.model.verdict import Bucket
from polite_checker.store.entries import Remembered, decode_link, encode, with_attempt

_URLS_PER_QUERY = 900  # older SQLite takes at most 999 parameters


class Attempt(NamedTuple):
    link: Link
    settings: str
    when: datetime


def load(read: Callable[[str, Sequence[str]], Iterable[Any]], urls: Sequence[str]) -> dict[str, Remembered]:
    now = datetime.now(UTC)
    found = {}
    for start in range(0, len(urls), _URLS_PER_QUERY):
        batch = urls[start : start + _URLS_PER_QUERY]
        query = f"SELECT key, entry FROM links WHERE key IN ({','.join('?' * len(batch))})"
        for url, entry in read(query, batch):
            if known := decode_link(url, entry, now):
                found[url] = known
    return found


def save(connection: sqlite3.Connection, attempts: Sequence[Attempt], run: int | None) -> None:
    """Adds each attempt to the row as it is now, since another run may have written it meanwhile."""
    known = load(connection.execute, [attempt.link.url for attempt in attempts])
    rows = []
    for link, settings, when in attempts:
        before = known.get(link.url)
        known[link.url] = after = with_attempt(before, link, settings, when)
        changed = link.bucket is not (before.spells[-1].reason.bucket if before else Bucket.OK)
        ok = link.bucket is Bucket.OK
        rows.append((link.url, when.timestamp(), int(ok), run if changed else None, encode(after)))
    connection.executemany("INSERT OR REPLACE INTO links VALUES (?, ?, ?, ?, ?)", rows)

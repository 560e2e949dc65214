"""The store's tables, and opening a file that must hold them."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal

from polite_checker.model.errors import StoreError

VERSION = 1

# Times are seconds since the epoch, and each `entry` is JSON.
_TABLES = (
    "CREATE TABLE runs (id INTEGER PRIMARY KEY, subject TEXT, started_at REAL)",
    "CREATE TABLE links (key TEXT PRIMARY KEY, seen_at REAL, ok INTEGER, changed_in INTEGER, entry TEXT)",
    "CREATE INDEX links_by_time ON links (seen_at)",
    "CREATE TABLE hosts (key TEXT PRIMARY KEY, seen_at REAL, entry TEXT)",
    "CREATE TABLE robots (key TEXT PRIMARY KEY, seen_at REAL, entry TEXT)",
    "CREATE TABLE backlinks (key TEXT PRIMARY KEY, seen_at REAL, entry TEXT)",
)

Access = Literal["write", "read", "frozen"]

# Plain read-only mode would leave write-ahead files behind, and fails where it cannot create them.
_URI_OPTIONS: dict[Access, str] = {"write": "mode=rwc", "read": "mode=rw", "frozen": "mode=ro&immutable=1"}


class ForeignFileError(sqlite3.DatabaseError):
    """A database, but not with our tables."""


def connect(path: Path, access: Access, patience: float) -> sqlite3.Connection:
    """A connection to a store of this version. `patience` is how many seconds to wait for a lock."""
    connection = sqlite3.connect(
        f"{path.as_uri()}?{_URI_OPTIONS[access]}",
        uri=True,
        timeout=patience,
        isolation_level=None,
        check_same_thread=False,
    )
    try:
        connection.text_factory = lambda text: text.decode(errors="replace")
        connection.execute("PRAGMA trusted_schema = OFF")
        if access == "write":
            _prepare_for_writing(connection)
        elif _is_blank(connection):
            raise StoreError("it is empty")
    except BaseException:
        connection.close()
        raise
    return connection


@contextmanager
def transaction(connection: sqlite3.Connection, kind: Literal["DEFERRED", "IMMEDIATE"]) -> Iterator[None]:
    connection.execute(f"BEGIN {kind}")
    with connection:
        yield


def _prepare_for_writing(connection: sqlite3.Connection) -> None:
    with transaction(connection, "DEFERRED"):
        blank = _is_blank(connection)
    # With a write-ahead log, readers never wait, and a commit survives a kill with no wait for the disk.
    connection.execute("PRAGMA journal_mode = WAL")
    connection.execute("PRAGMA synchronous = NORMAL")
    # Links to many hosts touch the same index pages in every batch: keep them, and copy them out seldom.
    connection.execute("PRAGMA cache_size = -16000")
    connection.execute("PRAGMA wal_autocheckpoint = 10000")
    if blank:
        with transaction(connection, "IMMEDIATE"):
            if _is_blank(connection):  # another run may have been quicker
                for statement in (*_TABLES, f"PRAGMA user_version = {VERSION}"):
                    connection.execute(statement)


def _is_blank(connection: sqlite3.Connection) -> bool:
    """True for a new file and False for a store of this version. Anything else raises."""
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    if version > VERSION:
        raise StoreError(f"a newer release wrote it (format {version}; this release reads {VERSION})")
    kinds = dict(connection.execute("SELECT sql, type FROM sqlite_master"))
    if not version and not kinds:
        return True
    if version != VERSION or not kinds.keys() >= set(_TABLES) or "trigger" in kinds.values():
        raise ForeignFileError("it does not hold the expected tables")
    return False

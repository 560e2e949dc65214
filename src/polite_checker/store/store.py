"""What a run remembers and records. No method raises for a fault of the file, and none waits long."""

import time
from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import Self, TypeVar

from msgspec.structs import replace

from polite_checker.model.backlinks import BacklinkMemory
from polite_checker.model.history import HostMemory, RobotsCopy
from polite_checker.model.report import Link
from polite_checker.store import links, retention
from polite_checker.store.database import Database
from polite_checker.store.entries import Remembered, decode, decode_backlink, encode
from polite_checker.store.names import public_names
from polite_checker.store.outbox import NoteTable, Outbox
from polite_checker.store.spells import past_of

__all__ = ["Remembered", "Store"]

_LONGEST_WAIT = retention.DAY  # so that one absurd Retry-After cannot hide a host for good
_SLOWEST_RATE = 0.001
_RECENT = 30 * retention.DAY
_LINKS_SEARCHED_FOR_NAMES = 5_000

T = TypeVar("T")


class Store:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._outbox = Outbox(database)

    @classmethod
    def open(cls, project: Path) -> Self:
        return cls(Database(project))

    @classmethod
    def disabled(cls) -> Self:
        """A store that remembers nothing and touches no file."""
        return cls(Database(None))

    @property
    def warnings(self) -> list[str]:
        """Why the store could not do its job. Complete only after `close`."""
        return self._database.warnings

    def recall(self, urls: Sequence[str]) -> dict[str, Remembered]:
        if urls:
            self._outbox.subject = "links"
        return links.load(self._database.read, urls)

    def record(self, link: Link, settings: str, remembered: Remembered | None) -> Link:
        """Takes one fresh result, and returns it with its past, if it has one."""
        when = link.checked_at or datetime.now(UTC)
        self._outbox.subject = "links"
        self._outbox.add_attempt(links.Attempt(link, settings, when))
        if remembered and remembered.spells:
            return replace(link, past=past_of(remembered.spells, link, when))
        return link

    def host(self, host: str) -> HostMemory | None:
        memory = self._note("hosts", host, HostMemory)
        if not memory or memory.host != host or (memory.rate is not None and memory.rate < _SLOWEST_RATE):
            return None
        return memory if memory.closed_until <= time.time() + _LONGEST_WAIT else None

    def save_host(self, memory: HostMemory) -> None:
        now = time.time()
        bounded = replace(memory, closed_until=min(memory.closed_until, now + _LONGEST_WAIT))
        self._outbox.add_note("hosts", memory.host, now, encode(bounded))

    def robots(self, origin: str) -> RobotsCopy | None:
        """The origin's robots.txt, if it was fetched in the last 24 hours."""
        return self._note("robots", origin, RobotsCopy)

    def save_robots(self, copy: RobotsCopy) -> None:
        self._outbox.add_note("robots", copy.origin, copy.fetched_at, encode(copy))

    def backlink(self, key: str) -> BacklinkMemory | None:
        query = "SELECT entry FROM backlinks WHERE key = ?"
        rows = self._database.read(query, (key,))
        return decode_backlink(rows[0][0], datetime.now(UTC)) if rows else None

    def save_backlink(self, key: str, memory: BacklinkMemory) -> None:
        self._outbox.subject = "backlinks"
        self._outbox.add_note("backlinks", key, time.time(), encode(memory))

    def good_names(self, limit: int) -> list[str]:
        """Host names that lately had an OK link, the latest first, to test a resolver with."""
        now = time.time()
        rows = self._database.read(
            "SELECT key FROM (SELECT key, ok FROM links WHERE seen_at BETWEEN ? AND ?"
            " ORDER BY seen_at DESC LIMIT ?) WHERE ok AND typeof(key) = 'text'",
            (now - _RECENT, now, _LINKS_SEARCHED_FOR_NAMES),
        )
        return public_names(url for (url,) in rows)[:limit]

    def flush(self) -> None:
        """Writes what is waiting, up to one batch. What cannot be written now is kept for the next call."""
        if self._outbox.waiting:
            self._outbox.send()

    def close(self) -> None:
        self._database.be_patient()
        self.flush()  # if this finds the file damaged, the next try goes to a new one
        while self._outbox.waiting and self._outbox.send():
            pass
        if self._outbox.waiting and self._database.writable:
            self._outbox.warn_of_loss()
        elif self._outbox.subject:
            self._database.write(lambda connection: retention.prune(connection, time.time()))
        self._database.close()

    def _note(self, table: NoteTable, key: str, kind: type[T]) -> T | None:
        earliest, latest = retention.believable(table, time.time())
        if unsaved := self._outbox.notes.get((table, key)):
            return decode(unsaved[1], kind) if earliest <= unsaved[0] <= latest else None
        query = f"SELECT entry FROM {table} WHERE key = ? AND seen_at BETWEEN ? AND ?"
        rows = self._database.read(query, (key, earliest, latest))
        return decode(rows[0][0], kind) if rows else None

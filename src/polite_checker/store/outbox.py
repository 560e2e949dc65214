"""Rows that wait to be written, and stay until they are."""

import sqlite3
import time
from typing import Literal

from polite_checker.store import links
from polite_checker.store.database import Database

Subject = Literal["links", "backlinks"]
NoteTable = Literal["hosts", "robots", "backlinks"]

BATCH = 2_000  # links in one transaction, which then takes some tens of milliseconds
MAX_UNSAVED = 100_000


class Outbox:
    def __init__(self, database: Database) -> None:
        self.subject: Subject | None = None  # what this run checks, once that is known
        self.notes: dict[tuple[NoteTable, str], tuple[float, str]] = {}
        self._attempts: list[links.Attempt] = []
        self._database = database
        self._started_at = time.time()
        self._run: int | None = None

    @property
    def waiting(self) -> bool:
        return bool(self._attempts or self.notes or (self.subject and self._run is None))

    def add_attempt(self, attempt: links.Attempt) -> None:
        if not self._database.writable:
            return
        if len(self._attempts) >= MAX_UNSAVED:
            self.warn_of_loss()
            return
        self._attempts.append(attempt)
        if len(self._attempts) % BATCH == 0:
            self.send()

    def add_note(self, table: NoteTable, key: str, seen_at: float, entry: str) -> None:
        if self._database.writable:
            self.notes[table, key] = seen_at, entry

    def send(self) -> bool:
        """Writes the notes and one batch of links. False when they have to wait."""
        run = self._run

        def write(connection: sqlite3.Connection) -> None:
            nonlocal run
            # A store that replaced a damaged one does not know this run yet.
            if self.subject and not connection.execute("SELECT 1 FROM runs WHERE id = ?", (run,)).fetchone():
                row = self.subject, self._started_at
                run = connection.execute("INSERT INTO runs VALUES (NULL, ?, ?)", row).lastrowid
            links.save(connection, self._attempts[:BATCH], run)
            for (table, key), note in self.notes.items():
                connection.execute(f"INSERT OR REPLACE INTO {table} VALUES (?, ?, ?)", (key, *note))

        if not self._database.write(write):
            return False
        self._run = run
        self.notes.clear()
        del self._attempts[:BATCH]
        return True

    def warn_of_loss(self) -> None:
        """Any cause but a lock has been told already."""
        self._database.warn("another process has locked it", "Some results of this run are not saved")

"""Stores that earlier releases wrote."""

import json
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import msgspec

from polite_checker.model.verdict import Reason
from polite_checker.store.folder import STORE_PATH
from polite_checker.store.history import read_changes
from polite_checker.store.store import Store

LAST_RUN = datetime(2025, 1, 3, tzinfo=UTC)


def holds(read, written):
    """Whether all that was written is in what was read, which may have gained fields."""
    if isinstance(written, dict):
        return all(key in read and holds(read[key], value) for key, value in written.items())
    if isinstance(written, list):
        return len(read) == len(written) and all(map(holds, read, written))
    return read == written


def test_a_store_of_format_1_is_read_whole(tmp_path, monkeypatch):
    monkeypatch.setattr("time.time", LAST_RUN.timestamp)
    (tmp_path / STORE_PATH.parent).mkdir()
    with closing(sqlite3.connect(tmp_path / STORE_PATH)) as old:
        old.executescript(Path(__file__).with_name("version_1.sql").read_text(encoding="utf-8"))
        rows = [
            (table, key, json.loads(entry))
            for table in ("links", "hosts", "robots", "backlinks")
            for key, entry in old.execute(f"SELECT key, entry FROM {table}")
        ]

    changes = read_changes(tmp_path)
    assert changes.last_run == LAST_RUN
    assert [(each.before.reason, each.now.reason) for each in changes.changes] == [
        (Reason.TIMEOUT, Reason.NOT_FOUND)
    ]
    with closing(Store.open(tmp_path)) as store:
        readers = {
            "links": lambda url: store.recall([url])[url],
            "hosts": store.host,
            "robots": store.robots,
            "backlinks": store.backlink,
        }
        for table, key, written in rows:
            assert holds(msgspec.to_builtins(readers[table](key)), written), key
    assert (len(rows), store.warnings) == (5, [])

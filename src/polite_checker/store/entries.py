"""The JSON in a row. One that makes no sense is read as no row at all."""

import json
from datetime import UTC, datetime, timedelta
from typing import Any, TypeGuard, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import astuple, replace

from polite_checker.model.backlinks import BacklinkMemory
from polite_checker.model.history import Spell
from polite_checker.model.report import Link
from polite_checker.store.spells import MAX_SPELLS, extended, past_of

# A store that CI caches moves between machines whose clocks differ a little.
CLOCK_SKEW = timedelta(minutes=5)

_EPOCH = datetime.fromtimestamp(0, UTC)

T = TypeVar("T")


class Remembered(Struct, frozen=True, gc=False):
    link: Link  # the latest attempt, without sources
    settings: str  # the fingerprint of the settings that it was judged under
    spells: tuple[Spell, ...] = ()  # oldest first

    def replayed(self) -> Link:
        """The link, as a report shows it when it is served from the cache."""
        past = past_of(self.spells, self.link, self.spells[-1].last_seen) if self.spells else None
        return replace(self.link, cached=True, past=past)


class _CompactLink(Link, frozen=True, gc=False, omit_defaults=True):
    """Written with only the fields that are set."""


def with_attempt(known: Remembered | None, link: Link, settings: str, when: datetime) -> Remembered:
    bare = replace(link, sources=(), checked_at=when, cached=False, past=None)
    spells = extended(known.spells if known else (), link, when)
    return Remembered(_CompactLink(*astuple(bare)), settings, spells)


def encode(value: object) -> str:
    try:
        return msgspec.json.encode(value).decode()
    except UnicodeEncodeError:  # a header that is not UTF-8 leaves lone surrogates in the evidence
        return json.dumps(msgspec.to_builtins(value), ensure_ascii=False).encode(errors="replace").decode()


def decode(entry: Any, kind: type[T]) -> T | None:
    try:
        return msgspec.json.decode(entry, type=kind)
    except (msgspec.DecodeError, TypeError, UnicodeError, RecursionError):
        return None


def decode_link(url: str, entry: Any, now: datetime) -> Remembered | None:
    """A link's row, less the spells that cannot have happened yet."""
    known = decode(entry, Remembered)
    if (
        not known
        or known.link.url != url
        or not _is_time(known.link.checked_at)
        or len(known.spells) > MAX_SPELLS
    ):
        return None
    spells = tuple(spell for spell in known.spells if has_passed(now, spell.first_seen, spell.last_seen))
    return replace(known, spells=spells) if spells else None


def decode_backlink(entry: Any, now: datetime) -> BacklinkMemory | None:
    """A backlink's row, less what cannot have happened yet."""
    memory = decode(entry, BacklinkMemory)
    if memory and memory.last_verified and not has_passed(now, memory.last_verified.checked_at):
        memory = replace(memory, last_verified=None)
    if memory and not has_passed(now, memory.missing_since):
        memory = replace(memory, missing_since=None)
    return memory


def has_passed(now: datetime, *times: datetime | None) -> bool:
    latest = now + CLOCK_SKEW
    return all(_is_time(time) and time <= latest for time in times)


def _is_time(time: datetime | None) -> TypeGuard[datetime]:
    return time is not None and time.tzinfo is not None and time >= _EPOCH

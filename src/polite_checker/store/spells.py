"""One link's history, as spells of attempts that ended the same way, oldest first."""

from datetime import datetime
from typing import Literal

from msgspec.structs import replace

from polite_checker.model.history import Spell
from polite_checker.model.report import Link, Past
from polite_checker.model.verdict import Bucket

MAX_SPELLS = 20

Spells = tuple[Spell, ...]

# Any other bucket says nothing about whether the link is alive.
_CONCLUSIVE = frozenset({Bucket.OK, Bucket.BROKEN})
_CHANGES: dict[tuple[Bucket, Bucket], Literal["newly-broken", "recovered"]] = {
    (Bucket.OK, Bucket.BROKEN): "newly-broken",
    (Bucket.BROKEN, Bucket.OK): "recovered",
}


def extended(spells: Spells, link: Link, when: datetime) -> Spells:
    """The history after one more attempt."""
    if spells:
        last = spells[-1]
        when = max(when, last.last_seen)  # the clocks of two runs may differ a little
        if (last.reason, last.status) == (link.reason, link.status):
            return (
                *spells[:-1],
                replace(last, detail=link.detail, last_seen=when, attempts=last.attempts + 1),
            )
    return _pruned((*spells, Spell(link.reason, link.status, link.detail, when, when, 1)))


def past_of(before: Spells, link: Link, when: datetime) -> Past:
    """What the earlier spells, of which there is at least one, say about a new attempt."""
    after = extended(before, link, when)
    last_ok = _latest(before, Bucket.OK)
    settled = _latest(before, *_CONCLUSIVE)
    return Past(
        bucket=before[-1].reason.bucket,
        since=after[_start(after, len(after) - 1)].first_seen,
        last_ok=None if last_ok is None else before[last_ok].last_seen,
        change=None if settled is None else _CHANGES.get((before[settled].reason.bucket, link.bucket)),
    )


def _latest(spells: Spells, *buckets: Bucket) -> int | None:
    return next((i for i in reversed(range(len(spells))) if spells[i].reason.bucket in buckets), None)


def _start(spells: Spells, end: int) -> int:
    """The spell in which the link entered the bucket of spell `end`. A timeout ends no life or death."""
    bucket, start = spells[end].reason.bucket, end
    for index in reversed(range(end)):
        earlier = spells[index].reason.bucket
        if earlier is bucket:
            start = index
        elif earlier in _CONCLUSIVE or bucket not in _CONCLUSIVE:
            break
    return start


def _pruned(spells: Spells) -> Spells:
    """The newest spells, and the older ones that tell when the link was last OK and when it died."""
    if len(spells) <= MAX_SPELLS:
        return spells
    ends = {len(spells) - 1, _latest(spells, Bucket.OK), _latest(spells, Bucket.BROKEN)}
    landmarks = {index for end in ends if end is not None for index in (_start(spells, end), end)}
    others = [index for index in range(len(spells)) if index not in landmarks]
    dropped = set(others[: len(spells) - MAX_SPELLS])
    return tuple(spell for index, spell in enumerate(spells) if index not in dropped)

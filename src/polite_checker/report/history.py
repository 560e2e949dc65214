"""The past: what changed in the last run, and how one link fared over time."""

from collections.abc import Iterator, Sequence

from polite_checker.model.history import Change, Changes, Spell, Timeline
from polite_checker.model.verdict import Bucket
from polite_checker.report.escaping import printable
from polite_checker.report.json_stream import document, timestamp
from polite_checker.report.style import Style
from polite_checker.report.terminal import BUCKET_TONES, Tone, paint
from polite_checker.report.wording import counted, moment, reason_line

# The most urgent last, as in the report of a check.
_HEADINGS = {
    Bucket.SKIPPED: "Now skipped",
    Bucket.OK: "Recovered",
    Bucket.BLOCKED: "Now blocked / unverifiable",
    Bucket.RATE_LIMITED: "Now rate-limited",
    Bucket.SERVER_ERROR: "New server errors",
    Bucket.BROKEN: "Newly broken",
}


def render_changes(changes: Changes, style: Style) -> Iterator[str]:
    if changes.last_run is None:
        yield "No run is recorded yet. `polite-checker check` records one.\n"
        return
    for bucket, heading in _HEADINGS.items():
        if alike := [change for change in changes.changes if change.now.reason.bucket is bucket]:
            yield f"{paint(f'{heading} ({len(alike):,})', BUCKET_TONES[bucket], style)}\n"
            yield from (_change(change, style) for change in alike)
            yield "\n"
    changed = counted(len(changes.changes), "link") if changes.changes else "Nothing"
    yield f"{changed} changed in the last run, {moment(changes.last_run)}.\n"


def render_timelines(timelines: Sequence[Timeline], style: Style) -> Iterator[str]:
    if not timelines:
        yield "No run has recorded that link.\n"
    for number, timeline in enumerate(timelines):
        yield ("\n" if number else "") + f"{paint(timeline.url, Tone.STRONG, style)}\n"
        for spell in timeline.spells:
            bucket = spell.reason.bucket
            label = paint(bucket.ljust(len(Bucket.SERVER_ERROR)), BUCKET_TONES[bucket], style)
            yield f"  {moment(spell.first_seen)}  {label}  {printable(reason_line(spell))}"
            again = f"({spell.attempts:,} checks, the last on {moment(spell.last_seen)})"
            yield f"  {paint(again, Tone.FAINT, style)}\n" if spell.attempts > 1 else "\n"


def changes_json(changes: Changes) -> Iterator[str]:
    rows = (
        {"url": change.url, "before": change.before and _spell(change.before), "now": _spell(change.now)}
        for change in changes.changes
    )
    return document({"version": 1, "last_run": timestamp(changes.last_run)}, "changes", rows)


def timelines_json(timelines: Sequence[Timeline]) -> Iterator[str]:
    rows = ({"url": line.url, "spells": [_spell(spell) for spell in line.spells]} for line in timelines)
    return document({"version": 1}, "timelines", rows)


def _change(change: Change, style: Style) -> str:
    before = change.before
    was = (
        f"was {before.reason.bucket.label} on {moment(before.last_seen)}"
        if before
        else "first seen in this run"
    )
    now = printable(reason_line(change.now))
    return f"  {paint(change.url, Tone.STRONG, style)}\n    {now}\n    {paint(was, Tone.FAINT, style)}\n"


def _spell(spell: Spell) -> dict[str, object]:
    return {
        "bucket": spell.reason.bucket,
        "reason": spell.reason,
        "status": spell.status,
        "detail": spell.detail,
        "first_seen": timestamp(spell.first_seen),
        "last_seen": timestamp(spell.last_seen),
        "attempts": spell.attempts,
    }

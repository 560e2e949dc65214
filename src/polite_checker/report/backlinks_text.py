"""Backlinks for people: the verified, then the list to review, in words that claim only what was seen."""

from collections.abc import Iterator

from polite_checker.model.backlinks import Backlink, BacklinkReport, Sighting, State
from polite_checker.report.escaping import printable
from polite_checker.report.style import Style
from polite_checker.report.terminal import Tone, paint
from polite_checker.report.wording import clipped, counted, moment

_SECTIONS = {
    State.VERIFIED: ("Verified", Tone.GREEN),
    State.UNKNOWN: ("To review: unknown, the link may well be there", Tone.CYAN),
    State.MISSING_OBSERVED: ("To review: the page answered as missing", Tone.YELLOW),
    State.REMOVAL_SUSPECTED: (
        "To review: the page answered as missing on runs a day or more apart",
        Tone.MAGENTA,
    ),
    State.LINK_NOT_FOUND: ("To review: link not found in the article's body", Tone.RED),
}


def as_text(report: BacklinkReport, style: Style) -> Iterator[str]:
    for state, (heading, tone) in _SECTIONS.items():
        if alike := [backlink for backlink in report.backlinks if backlink.state is state]:
            yield f"{paint(f'{heading} ({len(alike):,})', tone, style)}\n"
            for backlink in alike:
                yield f"  {paint(backlink.page, Tone.STRONG, style)} -> {printable(backlink.target)}\n"
                yield from (f"    {printable(line)}\n" for line in _lines(backlink))
                if state is not State.VERIFIED:
                    yield f"    {paint(f'{report.sheet}:{backlink.line}', Tone.FAINT, style)}\n"
            yield "\n"
    for remark in report.warnings:
        place = f"{remark.path}:{remark.line}: " if remark.path else ""
        yield f"{paint('Warning:', Tone.YELLOW, style)} {printable(place + remark.message)}\n"
    counts = (paint(f"{n:,} {state}", _SECTIONS[state][1], style) for state, n in report.summary.items() if n)
    ending = " The run was interrupted." if report.interrupted else ""
    yield f"{counted(len(report.backlinks), 'backlink')}: {', '.join(counts)}.{ending}\n"


def _lines(backlink: Backlink) -> Iterator[str]:
    now, then = backlink.latest, backlink.last_verified
    if now.link:
        yield _wording(now.link) + (f", as {now.link.url}" if now.link.differs else "")
    else:
        unusual = now.status not in (None, 200) and str(now.status) not in now.detail
        yield f"{now.reason}{f' ({now.status})' if unusual else ''}: {clipped(now.detail)}"
    if now.final_url and now.final_url != backlink.page.partition("#")[0]:
        yield f"the page leads to {now.final_url}"
    for sighting in now.near_misses:
        yield f"in {sighting.place}: {clipped(sighting.url)} {_wording(sighting)}"
    if backlink.missing_since and backlink.missing_since != now.checked_at:
        yield f"first answered as missing {moment(backlink.missing_since)}"
    if not now.link and then and then.checked_at and then.link:
        yield f"last verified {moment(then.checked_at)}: {_wording(then.link)}"


def _wording(link: Sighting) -> str:
    return f'"{link.text}"' + (f" rel={','.join(link.rel)}" if link.rel else "")

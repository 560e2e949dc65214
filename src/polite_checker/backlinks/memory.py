"""What repeated runs add to one attempt."""

from datetime import timedelta

from msgspec.structs import replace

from polite_checker.model.backlinks import BacklinkMemory, Evidence, State

WELL_APART = timedelta(hours=24)


def after(memory: BacklinkMemory | None, latest: Evidence) -> BacklinkMemory:
    """An attempt that settles nothing neither erases the last verified one nor ends a page's absence."""
    verified, since = (memory.last_verified, memory.missing_since) if memory else (None, None)
    if latest.state is State.VERIFIED:
        return BacklinkMemory(latest, latest)
    if latest.body_found is not None:  # the page is there
        return BacklinkMemory(latest, verified)
    if latest.state is State.MISSING_OBSERVED and latest.checked_at:
        since = since or latest.checked_at
        if latest.checked_at - since >= WELL_APART:
            latest = replace(latest, state=State.REMOVAL_SUSPECTED)
    return BacklinkMemory(latest, verified, since)

"""What repeated runs add to one attempt."""

from datetime import timedelta

from msgspec.structs import replace

from polite_checker.model.backlinks import BacklinkMemory, Evidence, State
from polite_checker.model.verdict import Reason

WELL_APART = timedelta(hours=24)
_STILL_MISSING = (Reason.SOFT_404, Reason.SUSPECTED_MISSING, Reason.PARKED_DOMAIN, Reason.LANDS_ON_HOME)


def after(memory: BacklinkMemory | None, latest: Evidence) -> BacklinkMemory:
    """An attempt that settles nothing neither erases the last verified one nor ends a page's absence."""
    verified, since = (memory.last_verified, memory.missing_since) if memory else (None, None)
    if latest.state is State.VERIFIED:
        return BacklinkMemory(latest, latest)
    if (latest.status or 0) // 100 == 2 and latest.reason not in _STILL_MISSING:  # something is there
        return BacklinkMemory(latest, verified)
    if latest.state is State.MISSING_OBSERVED and latest.checked_at:
        since = since or latest.checked_at
        if latest.checked_at - since >= WELL_APART:
            latest = replace(latest, state=State.REMOVAL_SUSPECTED)
    return BacklinkMemory(latest, verified, since)

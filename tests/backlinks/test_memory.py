from datetime import UTC, datetime, timedelta

import pytest

from polite_checker.backlinks.memory import after
from polite_checker.model.backlinks import Evidence, State

START = datetime(2020, 1, 1, tzinfo=UTC)
KINDS = {
    "verified": {"state": State.VERIFIED, "body_found": True},
    "missing": {"state": State.MISSING_OBSERVED},
    "timeout": {"state": State.UNKNOWN},
    "redesigned": {"state": State.UNKNOWN, "status": 200},
    "soft 404": {"state": State.UNKNOWN, "status": 200, "reason": "soft-404"},
}


def remembered(*attempts):
    memory = None
    for hour, kind in attempts:
        when = START + timedelta(hours=hour)
        memory = after(memory, Evidence(detail="", checked_at=when, **{"reason": "", **KINDS[kind]}))
    return memory


@pytest.mark.parametrize(
    ("attempts", "state"),
    [
        ([(0, "verified"), (100, "missing")], State.MISSING_OBSERVED),
        ([(0, "missing"), (1, "missing"), (23, "missing")], State.MISSING_OBSERVED),
        ([(0, "missing"), (20, "missing"), (25, "missing")], State.REMOVAL_SUSPECTED),
        ([(0, "missing"), (20, "timeout"), (48, "missing")], State.REMOVAL_SUSPECTED),
        ([(0, "missing"), (20, "soft 404"), (48, "missing")], State.REMOVAL_SUSPECTED),
        ([(0, "missing"), (20, "redesigned"), (48, "missing")], State.MISSING_OBSERVED),
        ([(0, "missing"), (20, "verified"), (48, "missing")], State.MISSING_OBSERVED),
        ([(0, "missing"), (48, "missing"), (72, "timeout")], State.UNKNOWN),
    ],
)
def test_removal_is_suspected_only_when_a_page_stays_missing_for_a_day(attempts, state):
    assert remembered(*attempts).latest.state is state


def test_the_last_verified_attempt_outlives_every_other():
    memory = remembered((0, "verified"), (1, "timeout"), (2, "missing"), (3, "redesigned"))
    assert memory.last_verified.checked_at == START

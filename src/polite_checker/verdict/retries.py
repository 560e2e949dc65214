"""Which outcomes deserve another attempt."""

from collections.abc import Sequence

from polite_checker.model.observation import Failure, Reply
from polite_checker.model.verdict import Reason
from polite_checker.verdict.judge import NEEDS_CONFIRMING, judge_reply

_PASSING = frozenset(
    {
        Reason.SERVER_ERROR,
        Reason.TOO_MANY_REQUESTS,
        Reason.QUOTA_EXHAUSTED,
        Reason.CONNECTION_FAILED,
        Reason.OUR_TROUBLE,
    }
)
# These are slow to find out or seldom pass, so they get one more attempt only.
_STUBBORN = frozenset({Reason.TIMEOUT, Reason.BAD_REPLY, Reason.TLS_FAILURE, Reason.REDIRECT_LOOP})
# Decided without a request, so asking again changes nothing.
NEVER_SENT = frozenset(
    {
        Failure.EXCLUDED,
        Failure.OTHER_SCHEME,
        Failure.ROBOTS,
        Failure.UNSAFE,
        Failure.HOST_CLOSED,
        Failure.HOST_GIVEN_UP,
    }
)


def is_confirmed(replies: Sequence[Reply]) -> bool:
    """Whether the last reply is a sign of death that an earlier attempt saw too."""
    return sum(judge_reply(reply).reason in NEEDS_CONFIRMING for reply in replies) > 1


def deserves_retry(replies: Sequence[Reply], tries: int) -> bool:
    """`replies` holds how each attempt so far ended. A sign of death is rechecked even on the last try."""
    if judge_reply(replies[-1]).reason in NEEDS_CONFIRMING:
        return not is_confirmed(replies)
    return may_pass(replies, tries)


def may_pass(replies: Sequence[Reply], tries: int) -> bool:
    """Whether the last failure is of a kind that passes, with attempts left for it."""
    reason = judge_reply(replies[-1]).reason
    if reason in _STUBBORN:
        return len(replies) < tries and sum(judge_reply(reply).reason is reason for reply in replies) < 2
    return reason in _PASSING and len(replies) < tries

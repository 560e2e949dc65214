"""When an earlier result may stand in for a request."""

import zlib
from datetime import datetime, timedelta

from polite_checker.model.report import Link
from polite_checker.model.verdict import Bucket, Reason
from polite_checker.store.entries import Remembered, has_passed

_LIFETIME = timedelta(days=1)
_ALLOWLISTED_LIFETIME = timedelta(days=30)
_JITTER = 0.2  # the largest share of a lifetime that is cut, so that links do not all expire together

# The host was not asked, or what it said needs a second look.
_UNSETTLED = frozenset(
    {
        Reason.UNCONFIRMED,
        Reason.DNS_FAILURE,
        Reason.ROBOTS_TXT,
        Reason.WAIT_TOO_LONG,
        Reason.HOST_GIVEN_UP,
        Reason.OUR_TROUBLE,
        Reason.OUT_OF_TIME,
    }
)


def reusable(remembered: Remembered, now: datetime, *, allowlisted: bool) -> bool:
    link = remembered.link
    if link.checked_at is None or not has_passed(now, link.checked_at):
        return False
    if link.bucket is not Bucket.OK and not (allowlisted and _may_rest(link)):
        return False
    lifetime = _ALLOWLISTED_LIFETIME if allowlisted else _LIFETIME
    # The anchors of one page expire together, since one request renews them all.
    luck = zlib.crc32(link.url.partition("#")[0].encode()) / 2**32
    return now - link.checked_at < lifetime * (1 - _JITTER * luck)


def _may_rest(link: Link) -> bool:
    return link.bucket not in (Bucket.BROKEN, Bucket.SKIPPED) and link.reason not in _UNSETTLED

"""Reading a host's requests to slow down."""

import re
from collections.abc import Mapping
from datetime import UTC
from email.utils import parsedate_to_datetime

from polite_checker.model.observation import Reply

_NUMBER = re.compile(r"\s*(\d{1,15}(?:\.\d+)?)\s*(?:,|$)")
_QUOTA_PREFIXES = ("x-ratelimit-", "ratelimit-", "x-rate-limit-")
_DRAFT_EMPTY = re.compile(r"\b(?:r|remaining)=0\b[^\"]*?\b(?:t|reset)=(\d{1,15})")
_EPOCH_SECONDS, _EPOCH_MILLISECONDS = 1e9, 1e12  # no delay is this long


def out_of_quota(headers: Mapping[str, str]) -> bool:
    return any(headers.get(prefix + "remaining") == "0" for prefix in _QUOTA_PREFIXES) or bool(
        _DRAFT_EMPTY.search(headers.get("ratelimit", ""))
    )


def asks_to_slow_down(reply: Reply) -> bool:
    if reply.status == 403:
        return "retry-after" in reply.headers or out_of_quota(reply.headers)
    return reply.status == 429 or ((reply.status or 0) // 100 == 5 and "retry-after" in reply.headers)


def retry_after(headers: Mapping[str, str], now: float) -> float | None:
    """Seconds to wait, or None when the header is absent or nonsense. `now` is seconds since the epoch."""
    value = headers.get("retry-after", "")
    if number := _NUMBER.match(value):
        return float(number[1])
    date = _timestamp(value)
    return None if date is None else _until(date, headers, now)


def quota_reset(headers: Mapping[str, str], now: float) -> float | None:
    """Seconds until an empty quota is refilled. Healthy replies carry these headers too."""
    if not out_of_quota(headers):
        return None
    if draft := _DRAFT_EMPTY.search(headers.get("ratelimit", "")):
        return float(draft[1])
    for prefix in _QUOTA_PREFIXES:
        if number := _NUMBER.match(headers.get(prefix + "reset", "")):
            reset = float(number[1])
            if reset < _EPOCH_SECONDS:
                return reset
            return _until(reset / 1000 if reset >= _EPOCH_MILLISECONDS else reset, headers, now)
    return None


def _until(moment: float, headers: Mapping[str, str], now: float) -> float:
    """By the host's own clock where it shows one, since ours may differ."""
    return max(0.0, moment - (_timestamp(headers.get("date", "")) or now))


def _timestamp(text: str) -> float | None:
    try:
        date = parsedate_to_datetime(text)
        return date.replace(tzinfo=date.tzinfo or UTC).timestamp()
    except (ValueError, OverflowError):
        return None

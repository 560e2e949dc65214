"""Which remembered URLs show that the public DNS was working."""

import re
from collections.abc import Iterable

_NAME = re.compile(r"https?://(?:[^/@]*+@)?+((?:[a-z0-9_-]{1,63}\.){1,20}([a-z][a-z0-9-]{0,62}))[:/]")
_LOCAL_ENDINGS = frozenset({"localhost", "local", "internal", "lan", "home", "arpa"})


def public_names(urls: Iterable[str]) -> list[str]:
    """Each name once, in order. Addresses and local names need no resolver, so they prove nothing."""
    matches = filter(None, map(_NAME.match, urls))
    return list(dict.fromkeys(match[1] for match in matches if match[2] not in _LOCAL_ENDINGS))

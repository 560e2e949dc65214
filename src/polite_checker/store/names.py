"""Which remembered URLs show that the public DNS was working."""

import re
from collections.abc import Iterable

from polite_checker.verdict.addresses import Reach, reach_as_written

# A row may hold anything, and an address, which ends in a digit or a bracket, needs no resolver.
_NAME = re.compile(r"https?://(?:[^/@]*+@)?+((?:[a-z0-9_-]{1,63}\.){1,20}[a-z][a-z0-9-]{0,62})[:/]")


def public_names(urls: Iterable[str]) -> list[str]:
    """Each name once, in order."""
    names = dict.fromkeys(match[1] for match in map(_NAME.match, urls) if match)
    return [name for name in names if reach_as_written(name) is Reach.PUBLIC]

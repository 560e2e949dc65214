"""How long the run must still take, which tells what is worth hurrying for."""

import asyncio
from collections import Counter

from polite_checker.net.host import Host

_OUR_BEST_RATE = 1000  # links a second, roughly, that one processor gets through
_FRESH_FOR = 0.25


class Forecast:
    def __init__(self) -> None:
        self.unfinished: Counter[Host] = Counter()
        self._clock = asyncio.get_running_loop().time
        self._seconds = 0.0
        self._made = float("-inf")

    def seconds_left(self) -> float:
        """At least: the busiest host's links at its ceiling, or all links at our own best rate."""
        if self._clock() - self._made > _FRESH_FOR:
            busiest = max((links / host.pace.ceiling for host, links in self.unfinished.items()), default=0.0)
            self._seconds, self._made = max(busiest, self.unfinished.total() / _OUR_BEST_RATE), self._clock()
        return self._seconds

    def has_time(self, host: Host) -> bool:
        """Whether the host's links, asked one at a time, would be done before the run could be."""
        return self.unfinished[host] * host.quickest < self.seconds_left()

    def busiest(self) -> Host | None:
        return next((host for host, links in self.unfinished.most_common(1) if links), None)

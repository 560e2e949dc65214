"""Everything a run knows about one host, and how each reply changes it."""

import asyncio
import time
from collections import defaultdict

from polite_checker.config.hosts import HostRules
from polite_checker.config.schema import Config
from polite_checker.model.history import HostMemory
from polite_checker.model.observation import Reply
from polite_checker.model.report import HostLoad
from polite_checker.model.verdict import Bucket
from polite_checker.net.backoff import pause_after
from polite_checker.net.gate import Gate
from polite_checker.net.habits import Habits
from polite_checker.net.line import Line
from polite_checker.net.pace import Pace
from polite_checker.net.refusals import Refusals
from polite_checker.net.vitals import Vitals
from polite_checker.verdict.judge import judge_reply
from polite_checker.verdict.outage import is_far
from polite_checker.verdict.waits import asks_to_slow_down, quota_reset, retry_after

_MOST_FUTILE_PAUSES = 7


class Host:
    def __init__(self, name: str, rules: HostRules, config: Config, memory: HostMemory | None) -> None:
        self.name, self.rules = name, rules
        self.is_far = is_far(name)
        self.pace = Pace(rules.rate, memory)
        self.gate = Gate(self.pace, rules.concurrency)
        self.line = Line()
        self.habits = Habits()
        self.vitals: defaultdict[str, Vitals] = defaultdict(Vitals)  # by scheme: each is its own server
        self.requests = 0
        self.quickest = 0.0  # seconds that its quickest answer took
        self.has_crawl_delay = self.has_new_wait = False
        self._config = config
        self.refusals = Refusals()
        self._clock = asyncio.get_running_loop().time
        self._slow_downs = self._futile_pauses = 0
        self._futile_seconds = self._first_request = self._last_reply = self._closed_until = 0.0
        if memory and memory.closed_until > time.time():
            self._wait(memory.closed_until - time.time())

    @property
    def ailing(self) -> bool:
        return any(vitals.ailing for vitals in self.vitals.values())

    def vitals_of(self, url: str) -> Vitals:
        return self.vitals[url[:5]]

    def record(self, reply: Reply) -> Reply:
        self._last_reply = self._clock()
        if not self.requests:
            self._first_request = self._last_reply - reply.seconds
        self.requests += 1
        self.quickest = min(self.quickest or reply.seconds, reply.seconds)
        reply = self.vitals_of(reply.url).record(reply, self._last_reply)
        is_limited = self.refusals.show_a_limit(reply)
        if reply.status is None:
            self.pace.faltered()
        elif reply.status < 400 or reply.status in (404, 405, 410):
            self._futile_pauses, self._futile_seconds = 0, 0.0
            self.pace.answered(reply.seconds)
            if wait := quota_reset(reply.headers, time.time()):
                self._wait(wait)
        elif _is_complaint(reply):
            self._slow_down(reply)
        elif is_limited:
            self.pace.throttled()
        elif 500 <= reply.status < 600:
            self.pace.faltered()
        return reply

    def obey_crawl_delay(self, seconds: float) -> None:
        self.has_crawl_delay = True
        if seconds > self._config.max_wait:
            self.gate.close_after_next(f"robots.txt asks for {seconds:.0f} s between requests")
        else:
            self.pace.limit_to(1 / seconds)
            self.gate.pause(seconds if self.requests else 0)

    def load(self) -> HostLoad:
        return HostLoad(
            self.name, self.requests, self._slow_downs, round(self._last_reply - self._first_request, 2)
        )

    def memory(self) -> HostMemory:
        still_wary = self.pace.complaints > 0 and self.pace.rate < self.pace.ceiling
        return HostMemory(self.name, self.pace.rate, still_wary, self._closed_until)

    def delay(self) -> str:
        """Why this host's links are not done yet."""
        if self.gate.pause_left:
            return f"it asked us to wait, {self.gate.pause_left:.0f} s to go"
        if self.ailing:
            return "it is not answering"
        if self.gate.in_flight >= self.rules.concurrency:
            return "it answers slowly"
        return f"asking {self.pace.rate:.3g} times a second"

    def _slow_down(self, reply: Reply) -> None:
        self._slow_downs += 1
        # Replies to requests that were already on their way are part of the same complaint.
        is_new = not self.gate.pause_left
        if is_new:
            self.pace.told_to_slow_down()
            self._futile_pauses += 1
        asked = retry_after(reply.headers, time.time()) or quota_reset(reply.headers, time.time())
        wait = asked or min(pause_after(self._futile_pauses), self._config.max_wait)
        waited_enough = (
            self._futile_pauses >= self._config.tries and self._futile_seconds >= self._config.max_wait
        )
        self._futile_seconds += wait * is_new
        self._wait(wait)
        if self._futile_pauses > _MOST_FUTILE_PAUSES or waited_enough:
            self.gate.closed = f"it still asked us to slow down after {self._futile_pauses - 1} pauses"

    def _wait(self, seconds: float) -> None:
        self.has_new_wait = True
        self._closed_until = max(self._closed_until, time.time() + seconds)
        if seconds > self._config.max_wait:
            self.gate.closed = f"it asked for a wait of {seconds:.0f} s"
        else:
            self.gate.pause(seconds)


def _is_complaint(reply: Reply) -> bool:
    """A bot challenge may come as a 429, and a rate limit as a vendor's page."""
    bucket = judge_reply(reply).bucket
    told_when = asks_to_slow_down(reply) and "retry-after" in reply.headers
    return bucket is Bucket.RATE_LIMITED or told_when

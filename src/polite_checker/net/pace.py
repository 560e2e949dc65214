"""How fast one host is asked, given how it has answered."""

from polite_checker.model.history import HostMemory

START_RATE = 2.0
_SLOWEST = 0.2
_PROMPT = 2.0  # seconds
_SPEED_UP, _SLOW_DOWN = 1.5, 0.7
_CREEP = 0.0003  # after a first complaint, each step up is this much larger than the last


class Pace:
    def __init__(self, ceiling: float, memory: HostMemory | None = None) -> None:
        self.ceiling = ceiling
        known = memory.rate if memory and memory.rate else START_RATE
        self.rate = min(ceiling, max(known, _SLOWEST))
        self.complaints = int(bool(memory and memory.complained))
        self._tolerated = self.rate if self.complaints else ceiling
        self._prompt_replies = 0

    def answered(self, seconds: float) -> None:
        """The host gave an ordinary answer."""
        if seconds > _PROMPT:
            return
        if self.complaints:
            self._prompt_replies += 1
            self._tolerated += _CREEP * self._prompt_replies / self.complaints
        self.rate = min(self.ceiling, self._tolerated, self.rate * _SPEED_UP)

    def faltered(self) -> None:
        """The host failed to answer, or answered with a server error."""
        self.rate = max(min(self.rate, START_RATE), self.rate * _SLOW_DOWN)

    def throttled(self) -> None:
        """The host seems to limit us without saying so."""
        self._complained(slowest=START_RATE)

    def told_to_slow_down(self) -> None:
        self._complained(slowest=_SLOWEST)

    def limit_to(self, ceiling: float) -> None:
        self.ceiling = min(self.ceiling, ceiling)
        self.rate = min(self.rate, self.ceiling)

    def _complained(self, slowest: float) -> None:
        self.rate = self._tolerated = max(min(self.rate, slowest), self.rate * _SLOW_DOWN)
        self.complaints, self._prompt_replies = self.complaints + 1, 0

"""Whether the network as a whole works, as far as public hosts' answers show."""

from polite_checker.model.observation import Failure, Reply


class Pulse:
    def __init__(self) -> None:
        self.answers = 0
        self._relapses: set[int] = set()

    def record(self, reply: Reply) -> None:
        self.answers += reply.status is not None
        if reply.failure is Failure.STOPPED_LISTENING:
            self._relapses.add(self.answers)

    def relapsed_after(self, answers: int) -> bool:
        """Whether a host that used to answer failed between that answer and the next."""
        return answers in self._relapses

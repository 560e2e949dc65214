"""What one host's answers have taught us about asking it the cheapest way that is still truthful."""

_FEW_LINKS = 10  # up to here every page is read; such a host is never what a run waits for
_SAMPLE = 3  # pages read on a busier host
_WASTED_HEADS = 5  # in a row, before HEAD is left out
_HEAD_LIES = 2


class Habits:
    def __init__(self) -> None:
        self.links = 0
        self.hides_failure = False  # it has answered 200 for something that was not there
        self._sampled = 0
        self._wasted_heads = 0
        self._head_lies = 0

    @property
    def busy(self) -> bool:
        return max(self.links, self._sampled) > _FEW_LINKS

    @property
    def head_is_useless(self) -> bool:
        return self.hides_failure or self._head_lies >= _HEAD_LIES or self._wasted_heads >= _WASTED_HEADS

    def takes_sample(self) -> bool:
        """Whether the next page is one of the first few."""
        self._sampled += 1
        return self._sampled <= _SAMPLE or not self.busy

    def learn(self, *, head_would_do: bool, head_lied: bool = False) -> None:
        self._wasted_heads = 0 if head_would_do else self._wasted_heads + 1
        self._head_lies += head_lied

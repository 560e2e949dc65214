"""Telling a rate limiter that never says 429 from pages that are simply refused."""

from collections import deque

from polite_checker.model.observation import Reply

_STATUSES = (403, 503, 999)
_RECENT = 12  # answers
_SEVERAL, _MANY = 3, 5  # refusals among them


class Refusals:
    def __init__(self) -> None:
        self.is_limiter = False
        self._served: set[str] = set()  # methods
        self._refused: set[str] = set()  # URLs
        self._recent: deque[bool] = deque(maxlen=_RECENT)
        self._has_relented = False

    def show_a_limit(self, reply: Reply) -> bool:
        """Takes in every answer of one host."""
        if reply.status not in _STATUSES:
            if reply.succeeded:
                self._served.add(reply.method)
                self._has_relented |= reply.url in self._refused
            self._recent.append(False)
            return False
        # Many hosts refuse every HEAD, and a page that is refused again is no news.
        if reply.method not in self._served or (reply.url in self._refused and not self.is_limiter):
            return False
        self._refused.add(reply.url)
        self._recent.append(True)
        if sum(self._recent) < (_SEVERAL if self._has_relented or self.is_limiter else _MANY):
            return False
        self._recent.clear()
        self.is_limiter = True
        return True

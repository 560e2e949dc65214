"""Whether a server still answers, so that a dead one is given up once rather than once per link."""

from msgspec.structs import replace

from polite_checker.model.observation import Failure, Reply

# These say the same of every link on the server.
_WHOLE_SERVER = frozenset(
    {
        Failure.REFUSED,
        Failure.CERTIFICATE_EXPIRED,
        Failure.CERTIFICATE_WRONG_NAME,
        Failure.CERTIFICATE_UNTRUSTED,
    }
)
# How many different URLs must fail in a row, over how many seconds. A server that has answered
# gets more of both: a few of its pages may be slow, or it may be restarting.
_PATIENCE = {False: (3, 2.0), True: (6, 10.0)}
_ERRORS_BEFORE_SPARING = 12


class Vitals:
    def __init__(self) -> None:
        self.answered = False
        self.timing_out = False
        self._failed_urls: set[str] = set()
        self._failing_since = 0.0
        self._server_errors = 0
        self.last_word: tuple[Failure, str] | None = None  # what to report once it is given up

    @property
    def ailing(self) -> bool:
        return bool(self._failed_urls)

    @property
    def overwhelmed(self) -> bool:
        """It gives nothing but server errors, so retrying each link would only add to its load."""
        return self._server_errors >= _ERRORS_BEFORE_SPARING

    def record(self, reply: Reply, now: float) -> Reply:
        self.timing_out = reply.failure is Failure.TIMEOUT
        if reply.status is not None or reply.failure is Failure.MALFORMED:
            self.answered, self.last_word = True, None
            self._failed_urls.clear()
            self._server_errors = self._server_errors + 1 if (reply.status or 0) // 100 == 5 else 0
            return reply
        if reply.failure in _WHOLE_SERVER and self.answered:
            # An outage, a captive portal, or a firewall that has had enough of us: no proof of death.
            detail = f"it answered at first, but then: {reply.detail}"
            reply = replace(reply, failure=Failure.STOPPED_LISTENING, detail=detail)
        if not self._failed_urls:
            self._failing_since = now - reply.seconds
        self._failed_urls.add(reply.url)
        urls, seconds = _PATIENCE[self.answered]
        long_enough = reply.failure is Failure.TIMEOUT or now - self._failing_since >= seconds
        # Some servers ignore HEAD alone, so only a GET can be the last straw.
        if reply.method != "HEAD" and len(self._failed_urls) >= urls and long_enough:
            shared = reply.failure in _WHOLE_SERVER or reply.failure is Failure.OURS
            self.last_word = (
                reply.failure if shared and reply.failure else Failure.HOST_GIVEN_UP,
                reply.detail,
            )
        return reply

"""The prominent lines and the hints that a run's results call for."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from polite_checker.config.schema import Config
from polite_checker.model.report import Link
from polite_checker.model.urls import host_of, is_web_url
from polite_checker.model.verdict import Reason

_NAMED_HOSTS = 3
_ALLOWLIST = "If {hosts} always turn{s} checkers away, add {it} to `allowlist` in checker.toml."
_SLOWER = '{hosts} limited us. A later run goes on from here; or lower `rate` under [domains."{first}"].'
_HINTS = {
    Reason.FORBIDDEN: _ALLOWLIST,
    Reason.REFUSED: _ALLOWLIST,
    Reason.CHALLENGE: _ALLOWLIST,
    Reason.TOO_MANY_REQUESTS: _SLOWER,
    Reason.QUOTA_EXHAUSTED: _SLOWER,
    Reason.WAIT_TOO_LONG: "{hosts} asked for a wait beyond `max_wait`. Run again later, or raise it.",
    Reason.TIMEOUT: '{hosts} timed out. Raise --timeout, or `timeout` under [domains."{first}"].',
    Reason.UNAUTHORIZED: 'To sign in to {hosts}, set `headers` under [domains."{first}"].',
    Reason.CERTIFICATE_UNTRUSTED: "If {hosts} use{s} a private CA, point SSL_CERT_FILE at it.",
}


def trouble_in(links: Sequence[Link], config: Config, *, interrupted: bool) -> list[str]:
    causes = Counter(
        link.detail or link.reason.meaning for link in links if link.reason is Reason.OUR_TROUBLE
    )
    lines = [f"{_links(count)} not be checked: {cause}." for cause, count in causes.most_common(_NAMED_HOSTS)]
    if left := sum(link.reason is Reason.OUT_OF_TIME for link in links):
        ending = (
            "the run was interrupted" if interrupted else f"--max-time ran out after {config.max_time:g} s"
        )
        lines.append(f"{_links(left)} not be checked: {ending}.")
    return lines


def hints_for(links: Sequence[Link]) -> list[str]:
    hosts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for link in links:
        if link.reason in _HINTS and not link.allowlisted and is_web_url(link.url):
            # The allowlist goes by the host that the link names.
            url = link.url if _HINTS[link.reason] is _ALLOWLIST else link.final_url or link.url
            hosts[_HINTS[link.reason]][host_of(url)] += 1
    return [_worded(template, counts) for template, counts in hosts.items()]


def _worded(template: str, counts: Counter[str]) -> str:
    names = [name for name, _ in counts.most_common(_NAMED_HOSTS)]
    if len(counts) > len(names):
        names.append(f"{len(counts) - len(names)} more")
    one = len(names) == 1
    hosts = names[0] if one else f"{', '.join(names[:-1])} and {names[-1]}"
    return template.format(hosts=hosts, first=names[0], s="s" * one, it="it" if one else "them")


def _links(count: int) -> str:
    return f"{count:,} link{'s' * (count != 1)} could"

"""Telling a fault of our own network from many hosts failing alike."""

from collections import defaultdict
from collections.abc import Iterable

from polite_checker.model.report import Link
from polite_checker.model.urls import host_of, name_of
from polite_checker.model.verdict import Reason
from polite_checker.verdict.addresses import Reach, reach_as_written

_SEVERAL = 3
# What each failure suggests when it is all that we get, from several hosts.
_CAUSES = {
    Reason.NO_SUCH_HOST: "no host name resolves, so the network or DNS seems to be down",
    Reason.DNS_FAILURE: "no host name could be looked up, so the network or DNS seems to be down",
    Reason.CONNECTION_REFUSED: "every host refuses to connect, so a firewall seems to be in the way",
    Reason.CONNECTION_FAILED: "no host can be reached, so the network seems to be down",
    Reason.TIMEOUT: "no host answers, so the network or the proxy seems to be down",
    Reason.CERTIFICATE_EXPIRED: "every certificate looks expired, so this machine's clock seems wrong",
    Reason.CERTIFICATE_WRONG_NAME: "no certificate fits its host, so something intercepts our connections",
    Reason.CERTIFICATE_UNTRUSTED: "no certificate is trusted; behind a proxy, set SSL_CERT_FILE to its CA",
}


def failing_host(link: Link) -> str:
    return host_of(link.final_url or link.url)


def is_far(host: str) -> bool:
    """Local hosts answer or fail with no network at all, so they prove nothing about it."""
    return reach_as_written(name_of(host)) is Reach.PUBLIC


def is_suspect(link: Link) -> bool:
    return link.reason in _CAUSES and is_far(failing_host(link))


def in_mid_run(suspects: Iterable[Link]) -> dict[Reason, str]:
    """Our faults and their cause, in a silence in which even a host that used to answer has failed."""
    names = {name_of(failing_host(link)) for link in suspects}
    return (
        dict.fromkeys(_CAUSES, "the network seems to have been lost in mid-run")
        if len(names) >= _SEVERAL
        else {}
    )


def from_the_start(suspects: Iterable[Link], *, a_name_resolved: bool) -> dict[Reason, str]:
    """Our faults and their causes, in a run in which no far host answered."""
    hosts: defaultdict[Reason, set[str]] = defaultdict(set)
    for link in suspects:
        hosts[link.reason].add(name_of(failing_host(link)))
    of_names = {Reason.NO_SUCH_HOST, Reason.DNS_FAILURE}
    ours = {reason for reason, names in hosts.items() if len(names) >= _SEVERAL} - of_names
    if not a_name_resolved:
        # A resolver that fails for the moment condemns nothing, so one name is enough to say so.
        ours |= {Reason.DNS_FAILURE}
        if len(hosts[Reason.NO_SUCH_HOST] | hosts[Reason.DNS_FAILURE]) >= _SEVERAL:
            ours |= of_names
    return {reason: _CAUSES[reason] for reason in ours}

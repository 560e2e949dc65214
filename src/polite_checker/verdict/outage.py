"""Telling a fault of our own network from many hosts failing alike."""

from collections import defaultdict
from collections.abc import Iterable

from polite_checker.model.report import Link
from polite_checker.model.urls import host_of, name_of
from polite_checker.model.verdict import Reason
from polite_checker.verdict.addresses import Reach, reach_as_written

SEVERAL = 3
# What each failure suggests when it is all that we get, from several hosts.
CAUSES = {
    Reason.NO_SUCH_HOST: "no host name resolves, so the network or DNS seems to be down",
    Reason.DNS_FAILURE: "no host name could be looked up, so the network or DNS seems to be down",
    Reason.CONNECTION_REFUSED: "every host refuses to connect, so a firewall seems to be in the way",
    Reason.CONNECTION_FAILED: "no host can be reached, so the network seems to be down",
    Reason.TIMEOUT: "no host answers, so the network seems to be down",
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
    return link.reason in CAUSES and is_far(failing_host(link))


def our_faults(suspects: Iterable[Link], *, a_name_resolved: bool) -> set[Reason]:
    """The reasons to blame on ourselves, in a run in which no far host answered."""
    hosts: defaultdict[Reason, set[str]] = defaultdict(set)
    for link in suspects:
        hosts[link.reason].add(name_of(failing_host(link)))
    of_names = {Reason.NO_SUCH_HOST, Reason.DNS_FAILURE}
    ours = {reason for reason, names in hosts.items() if len(names) >= SEVERAL} - of_names
    if not a_name_resolved:
        # A resolver that fails for the moment condemns nothing, so one name is enough to say so.
        ours |= {Reason.DNS_FAILURE}
        if len(hosts[Reason.NO_SUCH_HOST] | hosts[Reason.DNS_FAILURE]) >= SEVERAL:
            ours |= of_names
    return ours

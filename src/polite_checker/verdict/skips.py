"""Hosts that documents use as examples."""

from functools import lru_cache
from ipaddress import ip_address, ip_network

from polite_checker.model.urls import name_of
from polite_checker.model.verdict import Reason
from polite_checker.verdict.addresses import Reach, reach_as_written, reach_of_address

# RFC 2606 and 6761 for names; RFC 5737 and 3849 for addresses.
_RESERVED = (".example.com", ".example.org", ".example.net", ".example", ".test", ".invalid")
_DOCUMENTATION = tuple(
    map(ip_network, ("192.0.2.0/24", "198.51.100.0/24", "203.0.113.0/24", "2001:db8::/32"))
)


@lru_cache(maxsize=4096)
def example_reason(host: str, *, include_local: bool) -> Reason | None:
    name = name_of(host)
    if f".{name}".endswith(_RESERVED) or (
        reach_of_address(name) and any(ip_address(name) in network for network in _DOCUMENTATION)
    ):
        return Reason.RESERVED_NAME
    if not include_local and reach_as_written(name) is not Reach.PUBLIC:
        return Reason.LOCAL_ADDRESS
    return None

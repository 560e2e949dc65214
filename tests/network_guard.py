"""Refuses every connection and name look-up that is not for loopback."""

import ipaddress
import sys

REFUSED = []


def is_loopback(host):
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host in (None, "localhost")


def audit(event, arguments):
    if event in ("socket.connect", "socket.sendto", "socket.sendmsg") and isinstance(arguments[1], tuple):
        host = arguments[1][0]
    elif event in ("socket.getaddrinfo", "socket.gethostbyname", "socket.gethostbyaddr"):
        host = arguments[0].decode() if isinstance(arguments[0], bytes) else arguments[0]
    else:
        return
    if not is_loopback(host):
        REFUSED.append(f"{event} {host}")
        raise PermissionError(f"tests may only reach loopback, not {host}")


def install():
    sys.addaudithook(audit)

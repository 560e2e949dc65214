import pytest

from tests import network_guard


@pytest.mark.parametrize(
    ("event", "arguments"),
    [
        ("socket.connect", (None, ("192.0.2.1", 80))),
        ("socket.sendto", (None, ("192.0.2.1", 53))),
        ("socket.getaddrinfo", (b"widgets.invalid", None, 0, 0, 0)),
    ],
)
def test_anything_but_loopback_is_refused_and_noted(event, arguments):
    with pytest.raises(PermissionError):
        network_guard.audit(event, arguments)
    assert network_guard.REFUSED.pop().startswith(event)

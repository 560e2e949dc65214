"""Host names to addresses, with care that our own trouble is never taken for a dead name."""

import asyncio
import socket
import threading
from collections.abc import Awaitable, Callable, Sequence
from concurrent.futures import Future
from itertools import chain, islice

from msgspec import Struct

from polite_checker.config.schema import Config
from polite_checker.model.observation import Failure
from polite_checker.net.backoff import retried
from polite_checker.net.once import Once
from polite_checker.verdict.addresses import Reach, reach_as_written, reach_of_address

Resolver = Callable[[str], Awaitable[Sequence[str]]]
"""Gives a name's addresses, or raises `socket.gaierror` as `socket.getaddrinfo` does."""

_NO_SUCH_NAME = frozenset({socket.EAI_NONAME, getattr(socket, "EAI_NODATA", socket.EAI_NONAME)})
_WITNESSES = 3
_HOPELESS = 8  # names that failed for good with none resolved; after that, each gets one try


class Lookup(Struct, frozen=True):
    addresses: tuple[str, ...] = ()
    failure: Failure | None = None
    detail: str = ""


async def system_resolver(name: str) -> Sequence[str]:
    """Runs on a daemon thread, because a pool's stuck look-up would hold up Ctrl-C.

    It leaves out AI_ADDRCONFIG, which makes an IPv6-only name look dead on an IPv4-only machine.
    """
    future: Future[Sequence[str]] = Future()
    future.set_running_or_notify_cancel()

    def look_up() -> None:
        try:
            found = socket.getaddrinfo(name.encode(), None, type=socket.SOCK_STREAM)
            future.set_result([str(entry[4][0]) for entry in found])
        except Exception as error:
            future.set_exception(error)

    threading.Thread(target=look_up, daemon=True).start()
    return await asyncio.wrap_future(future)


class Names:
    def __init__(self, resolver: Resolver, config: Config, at_once: int, known_good: Sequence[str]) -> None:
        self.resolved: list[str] = []  # public names only: local ones resolve with no network at all
        self._resolver, self._config, self._known_good = resolver, config, known_good
        self._slots = asyncio.Semaphore(at_once)
        self._lookups: Once[str, Lookup] = Once()
        self._failed = 0

    async def find(self, name: str, *, insist: bool = True) -> Lookup:
        """One answer per name and run. Unless it must `insist`, it takes the first."""
        return await self._lookups.get(name, lambda: self._settle(name) if insist else self._ask(name))

    async def close(self) -> None:
        await self._lookups.cancel()

    async def _settle(self, name: str) -> Lookup:
        failures: list[Failure] = []

        def again(lookup: Lookup) -> bool:
            if lookup.failure is None:
                return False
            failures.append(lookup.failure)
            if lookup.failure is Failure.NO_SUCH_NAME:
                return failures.count(Failure.NO_SUCH_NAME) < 2
            return len(failures) < self._config.tries and (bool(self.resolved) or self._failed < _HOPELESS)

        async def attempt() -> Lookup:
            return await self._ask(name)

        lookup = await retried(attempt, again, self._config.max_wait)
        self._failed += lookup.failure is not None
        if lookup.failure is None:
            return lookup
        known = chain(reversed(self.resolved), self._known_good)
        witnesses = list(islice((other for other in known if other != name), _WITNESSES))
        for witness in witnesses:
            if (await self._ask(witness)).addresses:
                # The resolver works now, so what it says now counts.
                return await self._ask(name) if lookup.failure is Failure.NO_SUCH_NAME else lookup
        if witnesses:
            return Lookup(
                failure=Failure.OURS, detail="the network or DNS is down: names known to be good fail too"
            )
        return lookup

    async def _ask(self, name: str) -> Lookup:
        if reach_of_address(name):
            return Lookup((name,))
        if reach_as_written(name) is Reach.LOOPBACK:
            return Lookup(("127.0.0.1", "::1"))  # RFC 6761
        try:
            async with self._slots, asyncio.timeout(self._config.timeout):
                addresses = tuple(dict.fromkeys(await self._resolver(name)))
        except TimeoutError:
            return Lookup(failure=Failure.DNS_TEMPORARY, detail=f"the look-up of {name} timed out")
        except socket.gaierror as error:
            failure = Failure.NO_SUCH_NAME if error.errno in _NO_SUCH_NAME else Failure.DNS_TEMPORARY
            return Lookup(failure=failure, detail=f"{name}: {error.strerror}")
        except OSError as error:
            return Lookup(failure=Failure.OURS, detail=f"names cannot be looked up: {error.strerror}")
        if not addresses:
            return Lookup(failure=Failure.NO_SUCH_NAME, detail=f"{name} has no address")
        if reach_as_written(name) is Reach.PUBLIC:
            self.resolved.append(name)
        return Lookup(addresses)

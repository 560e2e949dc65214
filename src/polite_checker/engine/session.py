"""What every command that goes online shares: the polite client, its queues, and the store."""

import asyncio
import os
from collections.abc import Callable
from typing import Self

from polite_checker.config.schema import Config
from polite_checker.config.secrets import Secrets
from polite_checker.model.observation import Failure, Observation
from polite_checker.model.progress import Progress
from polite_checker.model.verdict import Reason, Verdict
from polite_checker.net.client import Client
from polite_checker.net.names import Resolver
from polite_checker.net.probes import Probes
from polite_checker.net.queues import HostQueues
from polite_checker.net.request import Request
from polite_checker.net.visit import Visit
from polite_checker.store.store import Store
from polite_checker.verdict.judge import judge

_TICK = 0.25
_SIGNS_OF_HIDING = frozenset({Reason.SOFT_404, Reason.PARKED_DOMAIN, Reason.SCRIPT_SHELL, Reason.CHALLENGE})


class Session:
    """Put jobs that call `visit` in `queues`, then await `finish`, all inside `async with`."""

    def __init__(self, config: Config, resolver: Resolver | None = None) -> None:
        self.config = config
        self.secrets = Secrets(config, os.environ)
        self.store = Store.open(config.project) if config.cache else Store.disabled()
        self.client = Client(config, self.secrets, self.store, resolver)
        self.queues = HostQueues(self.client)
        self._probes = Probes(self.client)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        try:
            await self.queues.cancel()
            await self._probes.close()
            await self.client.close()
        finally:
            self._save_hosts(all_of_them=True)
            self.store.close()

    async def visit(self, request: Request) -> Observation:
        try:
            return await Visit(self.client, self._probes, request).observe()
        except Exception as error:  # a bug on one link must not cost the others their results
            detail = f"polite-checker failed on a link ({type(error).__name__}: {error})"
            return Observation(request.url, request.unsent(Failure.OURS, detail))

    def judge(self, observation: Observation) -> Verdict:
        """The verdict on the page, under the settings of the link's host and of the host it ends at."""
        reply = observation.reply
        first = self.client.host(observation.url)
        last = self.client.host(reply.url) if observation.hops and reply.status else first
        verdict = judge(
            observation,
            accept=first.rules.accept + last.rules.accept,
            trust_status="never" in (first.rules.inspect, last.rules.inspect),
        )
        if reply.succeeded and verdict.reason in _SIGNS_OF_HIDING:
            last.habits.hides_failure = True
        return verdict

    async def finish(
        self,
        stop: asyncio.Event | None = None,
        *,
        started: float | None = None,
        on_tick: Callable[[], None] = lambda: None,
    ) -> bool:
        """Waits for the queues. False if `stop` or `max_time`, counted from `started`, came first."""
        clock = asyncio.get_running_loop().time
        deadline = (started or clock()) + (self.config.max_time or float("inf"))
        work = asyncio.create_task(self.queues.join())
        try:
            while not (stop and stop.is_set()) and clock() < deadline:
                await asyncio.wait([work], timeout=min(_TICK, deadline - clock()))
                if work.done():
                    work.result()
                    return True
                self._save_hosts(all_of_them=False)
                self.store.flush()
                on_tick()
            return False
        finally:
            work.cancel()
            await self.queues.cancel()

    def progress(self, done: int, total: int, broken: int = 0) -> Progress:
        host = self.queues.forecast.busiest()
        return Progress(done, total, broken, *((host.name, host.delay()) if host else ()))

    def _save_hosts(self, *, all_of_them: bool) -> None:
        """A wait that a host asked for is saved at once, so that it outlives a killed run."""
        for host in self.client.hosts.values():
            if (host.has_new_wait or (all_of_them and host.requests)) and self.client.is_remembered(
                host.name
            ):
                self.store.save_host(host.memory())
                host.has_new_wait = False

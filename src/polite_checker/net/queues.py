"""One queue per host. Each starts its next URL only when its host could take a request."""

import asyncio
from collections import deque
from collections.abc import Callable, Coroutine
from typing import Any

from polite_checker.net.client import Client
from polite_checker.net.forecast import Forecast
from polite_checker.net.host import Host

Job = Callable[[str], Coroutine[Any, Any, None]]

_UNFINISHED_PER_HOST = 256  # links that are pausing, or away at the host they redirect to
_HOSTS_PER_STEP = 4
_START_SHARE, _LONGEST_START = 0.25, 5.0  # of the run, and in seconds, over which hosts are started
_OVERLOADED = 0.05  # seconds that the event loop runs late


class _Queue:
    def __init__(self, host: Host) -> None:
        self.host = host
        self.jobs: deque[tuple[str, Job]] = deque()
        self.room = asyncio.Semaphore(_UNFINISHED_PER_HOST)
        self.running = False


class HostQueues:
    def __init__(self, client: Client) -> None:
        self.forecast = Forecast()
        self._client = client
        self._queues: dict[Host, _Queue] = {}
        self._unstarted: list[_Queue] = []
        self._tasks: set[asyncio.Task[None]] = set()
        self._idle = asyncio.Event()
        self._error: BaseException | None = None

    def put(self, url: str, job: Job) -> None:
        host = self._client.host(url)
        queue = self._queues.get(host) or self._queues.setdefault(host, _Queue(host))
        queue.jobs.append((url, job))
        self.forecast.unfinished[host] += 1
        host.habits.links += 1
        if not queue.running:
            queue.running = True
            if not self._unstarted:
                self.spawn(self._start_hosts())
            self._unstarted.append(queue)

    def spawn(self, work: Coroutine[Any, Any, None]) -> None:
        """Runs other work that `join` must wait for."""
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._finished)

    async def join(self) -> None:
        while self._tasks and not self._error:
            self._idle.clear()
            await self._idle.wait()
        if self._error:
            raise self._error

    async def cancel(self) -> None:
        while self._tasks:
            for task in self._tasks:
                task.cancel()
            await asyncio.wait(self._tasks)

    def _finished(self, task: asyncio.Task[None]) -> None:
        self._tasks.remove(task)
        self._error = self._error or (None if task.cancelled() else task.exception())
        if self._error or not self._tasks:
            self._idle.set()

    async def _start_hosts(self) -> None:
        """The longest queues first. A rush of handshakes would hold up the host that the run waits for."""
        clock = asyncio.get_running_loop().time
        self._unstarted.sort(key=lambda queue: len(queue.jobs))
        spread = min(_LONGEST_START, self.forecast.seconds_left() * _START_SHARE)
        step = spread * _HOSTS_PER_STEP / len(self._unstarted)
        while True:
            for _ in range(min(_HOSTS_PER_STEP, len(self._unstarted))):
                self.spawn(self._feed(self._unstarted.pop()))
            if not self._unstarted:
                return
            asleep = clock()
            await asyncio.sleep(step)
            if (late := clock() - asleep - step) > _OVERLOADED:
                await asyncio.sleep(late)

    async def _feed(self, queue: _Queue) -> None:
        while queue.jobs:
            await queue.room.acquire()
            await queue.host.line.empty()
            # Neighbours tend to stall alike, so a link from the far end shows whether the host is alive.
            url, job = queue.jobs.pop() if queue.host.ailing else queue.jobs.popleft()
            queue.host.gate.frugal = self.forecast.has_time(queue.host)
            self.spawn(self._run(queue, url, job))
            await asyncio.sleep(0)  # lets it join the line
        queue.running = False

    async def _run(self, queue: _Queue, url: str, job: Job) -> None:
        try:
            await job(url)
        finally:
            self.forecast.unfinished[queue.host] -= 1
            queue.room.release()

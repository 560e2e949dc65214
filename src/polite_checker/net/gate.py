"""The line that every request to one host waits in."""

import asyncio
import math
from collections import deque
from contextlib import suppress

from aiolimiter import AsyncLimiter

from polite_checker.net.pace import Pace

_WAIT_FOR_CONNECTION = 2.0
# Timers fire late. Unless the next gap may make up for that, 20 requests a second become 19.
_LEEWAY_SHARE, _LONGEST_LEEWAY = 0.2, 0.01
_WINDOW = 20  # requests over which the ceiling holds with no leeway


class Gate:
    def __init__(self, pace: Pace, concurrency: int) -> None:
        self.closed = ""  # why the host is not asked any more
        self.in_flight = 0
        self.frugal = False  # there is time to wait for a busy connection, sparing both sides a handshake
        self._connections = 1
        self._left = asyncio.Event()
        self._pace = pace
        self._clock = asyncio.get_running_loop().time
        self._line = asyncio.Lock()
        self._slots = asyncio.Semaphore(concurrency)
        self._set_gap(1 / pace.rate)
        self._paused_until = -math.inf
        self._sends = deque([-math.inf] * _WINDOW, _WINDOW)
        self._closing = ""

    @property
    def pause_left(self) -> float:
        return max(0.0, self._paused_until - self._clock())

    def pause(self, seconds: float) -> None:
        self._paused_until = max(self._paused_until, self._clock() + seconds)

    def close_after_next(self, why: str) -> None:
        self._closing = why

    async def enter(self, shared: AsyncLimiter | None = None) -> bool:
        """Waits for a turn, which `leave` ends. False, with no turn taken, when the gate is closed."""
        async with self._line:
            await self._slots.acquire()
            try:
                if self.frugal and self.in_flight >= self._connections:
                    await self._await_connection()
                while not self.closed:
                    if self.pause_left:
                        await asyncio.sleep(self.pause_left)
                        continue
                    await self._keep_pace()
                    if shared:
                        await shared.acquire()
                    if not (self.pause_left or self.closed):
                        self.in_flight += 1
                        self._connections = max(self._connections, self.in_flight)
                        return True
            except BaseException:
                self._slots.release()
                raise
            self._slots.release()
            return False

    def leave(self) -> None:
        self.in_flight -= 1
        self._left.set()
        self._slots.release()

    def book_send(self) -> float:
        """Seconds to hold a request whose connection is ready: slow handshakes would bunch them."""
        now, ceiling = self._clock(), self._pace.ceiling
        count = min(_WINDOW, math.ceil(ceiling))
        after_last = self._sends[-1] + self._gap - self._leeway
        self._sends.append(max(now, after_last, self._sends[-count] + count / ceiling))
        return self._sends[-1] - now

    def may_send(self) -> bool:
        """The host may have asked for a pause while this request was connecting."""
        if self.closed or self.pause_left:
            return False
        self.closed = self._closing
        return True

    async def _await_connection(self) -> None:
        self._left.clear()
        with suppress(TimeoutError):
            async with asyncio.timeout(_WAIT_FOR_CONNECTION):
                await self._left.wait()

    async def _keep_pace(self) -> None:
        await self._limiter.acquire()
        gap = 1 / self._pace.rate
        if gap != self._gap:
            # A limiter's rate is fixed, so a new one takes over, charged with this request.
            self._set_gap(gap)
            await self._limiter.acquire()

    def _set_gap(self, gap: float) -> None:
        self._gap, self._leeway = gap, min(gap * _LEEWAY_SHARE, _LONGEST_LEEWAY)
        # Its capacity is short of two requests, so there is never a burst.
        self._limiter = AsyncLimiter(1 + self._leeway / gap, gap + self._leeway)

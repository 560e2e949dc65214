"""An event loop whose clock jumps to the next timer, so that minutes of pacing take no time."""

import asyncio
import selectors


class _Selector(selectors.DefaultSelector):
    now = 0.0

    def select(self, timeout=None):
        assert timeout is not None, "every task is waiting for another"
        # A real clock always moves; one that stood still would spin on rounding errors.
        self.now += max(timeout, 1e-9)
        return []


def run_virtually(coroutine):
    selector = _Selector()
    loop = asyncio.SelectorEventLoop(selector)
    loop.time = lambda: selector.now
    try:
        return loop.run_until_complete(coroutine)
    finally:
        loop.close()

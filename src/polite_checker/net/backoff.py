"""The one retry schedule: exponential, with jitter."""

import asyncio
import random
from collections.abc import Awaitable, Callable
from typing import TypeVar

from tenacity import AsyncRetrying, retry_if_result

T = TypeVar("T")

FIRST_PAUSE = 1.0


def pause_after(failures: int) -> float:
    return FIRST_PAUSE * 2.0 ** (failures - 1) * random.uniform(1, 1.25)


async def retried(attempt: Callable[[], Awaitable[T]], again: Callable[[T], bool], longest_pause: float) -> T:
    """Attempts until `again` says no. Nothing is held while it pauses."""

    def pause(failures: int) -> float:
        return min(longest_pause, pause_after(failures))

    # Nearly every first attempt settles it, and setting up a retrier costs a tenth of a request.
    first = await attempt()
    if not again(first):
        return first
    await asyncio.sleep(pause(1))
    retrier = AsyncRetrying(retry=retry_if_result(again), wait=lambda state: pause(state.attempt_number + 1))
    return await retrier(attempt)

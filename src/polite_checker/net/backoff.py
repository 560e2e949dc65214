"""The one retry schedule: exponential, with jitter."""

import random
from collections.abc import Awaitable, Callable
from typing import TypeVar

from tenacity import AsyncRetrying, RetryCallState, retry_if_result

T = TypeVar("T")

FIRST_PAUSE = 1.0


def pause_after(failures: int) -> float:
    return FIRST_PAUSE * 2.0 ** (failures - 1) * random.uniform(1, 1.25)


async def retried(attempt: Callable[[], Awaitable[T]], again: Callable[[T], bool], longest_pause: float) -> T:
    """Attempts until `again` says no. Nothing is held while it pauses."""

    def wait(state: RetryCallState) -> float:
        return min(longest_pause, pause_after(state.attempt_number))

    return await AsyncRetrying(retry=retry_if_result(again), wait=wait)(attempt)

"""Work that is done once per key and shared by all who wait for it."""

import asyncio
from collections.abc import Callable, Coroutine, Hashable
from typing import Any, Generic, TypeVar

K = TypeVar("K", bound=Hashable)
V = TypeVar("V")


class Once(Generic[K, V]):
    def __init__(self) -> None:
        self._tasks: dict[K, asyncio.Task[V]] = {}

    async def get(self, key: K, work: Callable[[], Coroutine[Any, Any, V]]) -> V:
        task = self._tasks.get(key)
        if task is None:
            task = self._tasks[key] = asyncio.create_task(work())
        return task.result() if task.done() else await asyncio.shield(task)

    async def cancel(self) -> None:
        pending = [task for task in self._tasks.values() if task.cancel()]
        await asyncio.gather(*pending, return_exceptions=True)

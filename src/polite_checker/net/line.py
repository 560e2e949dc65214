"""A count of the requests that are waiting for one host."""

import asyncio


class Line:
    """New links start only when it is empty, so retries and redirects go first and few tasks exist."""

    def __init__(self) -> None:
        self._waiting = 0
        self._emptied = asyncio.Event()

    def __enter__(self) -> None:
        self._waiting += 1

    def __exit__(self, *_: object) -> None:
        self._waiting -= 1
        if not self._waiting:
            self._emptied.set()

    async def empty(self) -> None:
        while self._waiting:
            self._emptied.clear()
            await self._emptied.wait()

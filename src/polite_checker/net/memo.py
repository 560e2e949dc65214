"""Recent successes by URL, so that a page is fetched once however many redirects lead to it."""

import asyncio
from collections import OrderedDict
from collections.abc import Awaitable, Callable

from msgspec.structs import replace

from polite_checker.model.observation import Reply
from polite_checker.net.request import Read, Request

_KEPT = 8192


class Memo:
    def __init__(self) -> None:
        self._replies: OrderedDict[str, tuple[int, Reply]] = OrderedDict()
        self._under_way: dict[str, asyncio.Event | None] = {}

    async def reply_to(self, request: Request, send: Callable[[], Awaitable[Reply]]) -> Reply:
        """Bodies are not kept, so only the first to ask for a page gets its body."""
        if request.cookie or request.read is Read.ANY_BODY or not request.shared:
            return await send()
        url, depth = request.url, request.read if request.method == "GET" else 0
        if url in self._under_way:
            finished = self._under_way[url] = self._under_way[url] or asyncio.Event()
            await finished.wait()
        known = self._replies.get(url)
        if known and known[0] >= depth:
            return known[1]
        self._under_way.setdefault(url)
        try:
            reply = await send()
            if reply.succeeded and not reply.leads_to:
                self._replies[url] = depth, replace(reply, body=None) if reply.body else reply
                if len(self._replies) > _KEPT:
                    self._replies.popitem(last=False)
            return reply
        finally:
            if waiting := self._under_way.pop(url, None):
                waiting.set()

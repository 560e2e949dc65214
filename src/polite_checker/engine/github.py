"""The GitHub shortcut. The API may only confirm a link; all else goes the ordinary way."""

import os
from collections import deque
from collections.abc import Callable
from datetime import UTC, datetime

import ada_url

from polite_checker.config.patterns import remapped
from polite_checker.engine.archive import Archive
from polite_checker.engine.conclude import wants_anchor
from polite_checker.engine.session import Session
from polite_checker.model.observation import Exchange, Reply
from polite_checker.model.report import Link
from polite_checker.model.urls import origin_of
from polite_checker.model.verdict import Reason
from polite_checker.net.github.query import confirmed_names, query_for
from polite_checker.net.github.targets import Target, target_of
from polite_checker.net.request import Read, Request, Robots

BATCH = 100
_MOST_FAILURES = 2


class GitHubShortcut:
    def __init__(self, session: Session, archive: Archive, fall_back: Callable[[str, bool], None]) -> None:
        self.passed_up = 0  # links that a token would have let us confirm
        self.problem = ""
        self._session, self._archive, self._fall_back = session, archive, fall_back
        # Only the environment says where the token goes. GitHub Actions sets both addresses.
        self._token = (os.environ.get("GITHUB_TOKEN") or os.environ.get("GH_TOKEN") or "").strip()
        self._site = _address("GITHUB_SERVER_URL") or "https://github.com/"
        on_github = self._site == "https://github.com/"
        self._api = _address("GITHUB_GRAPHQL_URL") or ("https://api.github.com/graphql" if on_github else "")
        self._queue: deque[tuple[str, Target]] = deque()
        self._asking = False
        self._failures = 0

    def takes(self, url: str) -> bool:
        if not url.startswith(self._site) or not self._api or self._failures >= _MOST_FAILURES:
            return False
        client = self._session.client
        host, target = client.host(url), target_of(url.partition("#")[0][len(self._site) - 1 :])
        needs_page = wants_anchor(url, host.rules) or host.name in client.crawled
        if not target or needs_page or remapped(url, self._session.config.remap) != url:
            return False
        if not self._token:
            self.passed_up += 1
            return False
        self._queue.append((url, target))
        if not self._asking:
            self._asking = True
            self._session.queues.spawn(self._ask_in_batches())
        return True

    async def _ask_in_batches(self) -> None:
        """One query at a time, as GitHub asks of its clients."""
        while self._queue:
            batch = [self._queue.popleft() for _ in range(min(BATCH, len(self._queue)))]
            log: list[Exchange] = []
            names = (
                await self._ask([target for _, target in batch], log)
                if self._failures < _MOST_FAILURES
                else None
            )
            for index, (url, target) in enumerate(batch):
                if names and (name := names[index]):
                    self._archive.settle(url, self._confirmed(url, target, name, tuple(log)))
                else:
                    self._fall_back(url, names is not None)
        self._asking = False

    async def _ask(self, targets: list[Target], log: list[Exchange]) -> list[str | None] | None:
        request = Request(
            "POST", self._api, Read.ANY_BODY, robots=Robots.IGNORE, token=self._token, json=query_for(targets)
        )
        reply = await self._session.client.ask(request, log)
        names = confirmed_names(targets, reply.body) if reply.succeeded and reply.body else None
        # The ordinary way is open, so a wait that the API asks for is not sat out.
        paused = self._session.client.host(self._api).gate.pause_left
        if names is None or paused:
            self._failures += _MOST_FAILURES if paused or reply.status in (401, 403) else 1
            self.problem = _problem(reply)
        return names

    def _confirmed(self, url: str, target: Target, name: str, requests: tuple[Exchange, ...]) -> Link:
        written = "/".join(filter(None, (target.owner, target.name)))
        moved = None
        if name.lower() != written.lower():
            moved = f"{origin_of(url)}/{name}{url[len(self._site) + len(written) :]}"
        final_url = (moved or url).partition("#")[0]
        now = datetime.now(UTC)
        return Link(
            url,
            Reason.CONFIRMED_BY_API,
            final_url=final_url,
            moved_to=moved,
            checked_at=now,
            requests=requests,
        )


def _address(variable: str) -> str:
    value = os.environ.get(variable, "")
    return ada_url.normalize_url(value) if value.startswith("http") and ada_url.check_url(value) else ""


def _problem(reply: Reply) -> str:
    if reply.status == 401:
        return "it turned the token down"
    return (
        "it reported an error or a limit"
        if reply.succeeded
        else reply.detail or f"it answered {reply.status}"
    )

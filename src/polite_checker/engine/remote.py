"""The deduplicator: links are grouped by page, and each page is visited once for all of them."""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Protocol

from msgspec.structs import replace

from polite_checker.config.patterns import remapped
from polite_checker.engine.archive import Archive
from polite_checker.engine.conclude import conclude, wants_anchor
from polite_checker.engine.github import GitHubShortcut
from polite_checker.engine.second_opinion import SecondOpinion
from polite_checker.engine.session import Session
from polite_checker.model.observation import Observation
from polite_checker.model.verdict import Verdict
from polite_checker.net.request import Read, Request


class Follower(Protocol):
    """A crawl's say in how a page is asked for, and its look at the answer."""

    def adjust(self, request: Request) -> Request: ...
    async def follow(self, observation: Observation, verdict: Verdict) -> None: ...


class RemoteLinks:
    def __init__(self, session: Session, archive: Archive) -> None:
        self.follower: Follower | None = None
        self.github = GitHubShortcut(session, archive, self._enqueue)
        self.model = SecondOpinion(session)
        self._session, self._archive = session, archive
        self._waiting: dict[str, list[str]] = {}  # page: the links to it
        self._doubted: set[str] = set()  # pages that HEAD is not expected to settle
        self._visited: dict[str, tuple[Observation, Verdict]] = {}  # for a crawl, which finds links late

    def add(self, urls: Sequence[str]) -> None:
        for url in self._archive.unanswered(urls):
            if not self.github.takes(url):
                self._enqueue(url, doubted=self._archive.failed_before(url))

    def adopt(self, observation: Observation, verdict: Verdict) -> None:
        """A page that was visited outside the queues."""
        self._visited[observation.url] = observation, verdict

    def _enqueue(self, url: str, doubted: bool) -> None:
        page = remapped(url, self._session.config.remap).partition("#")[0]
        if page in self._visited and not self._needs_more(url, self._visited[page][0]):
            self._settle(url, *self._visited[page])
            return
        if doubted:
            self._doubted.add(page)
        if page in self._waiting:
            self._waiting[page].append(url)
        else:
            self._waiting[page] = [url]
            self._session.queues.put(page, self._check_page)

    async def _check_page(self, page: str) -> None:
        rules = self._session.client.host(page).rules
        read = Read.PAGE if any(wants_anchor(url, rules) for url in self._waiting[page]) else Read.STATUS
        request = Request("GET" if page in self._doubted else "HEAD", page, read)
        observation = await self._session.visit(self.follower.adjust(request) if self.follower else request)
        verdict = await self.model.on(observation, self._session.judge(observation))
        if self.follower:
            await self.follower.follow(observation, verdict)
            self.adopt(replace(observation, reply=replace(observation.reply, body=None)), verdict)
        for url in self._waiting.pop(page):
            if read is Read.STATUS and self._needs_more(url, observation):
                self._enqueue(url, doubted=False)
            else:
                self._settle(url, observation, verdict)

    def _needs_more(self, url: str, seen: Observation) -> bool:
        """Whether the link has an anchor, and its page was seen without being read."""
        unread = seen.reply.succeeded and seen.reply.is_html and seen.reply.page is None
        return unread and wants_anchor(url, self._session.client.host(seen.url).rules)

    def _settle(self, url: str, observation: Observation, verdict: Verdict) -> None:
        session = self._session
        rules = session.client.host(observation.url).rules
        link = conclude(url, observation, verdict, rules, session.secrets.hidden, datetime.now(UTC))
        self._archive.settle(url, link)

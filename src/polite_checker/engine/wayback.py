"""Asking the Wayback Machine about dead links, as politely as any other host."""

import asyncio
from collections.abc import Iterable
from functools import partial

from polite_checker.engine.session import Session
from polite_checker.fix.wayback import Archived, may_be_private, question, understood
from polite_checker.model.observation import Failure
from polite_checker.model.report import Link
from polite_checker.model.urls import host_of, name_of
from polite_checker.model.verdict import Reason
from polite_checker.net.request import Read, Request, Robots

_LONGEST_ANSWER = 100_000


async def archived_copies(
    broken: Iterable[Link], session: Session, api: str, stop: asyncio.Event | None, started: float
) -> tuple[Archived, ...]:
    dead = [link for link in broken if link.checked_at and link.reason is not Reason.MISSING_ANCHOR]
    results = {link.url: Archived(link, why_not="the run ended first") for link in dead}
    links_by_question: dict[str, list[Link]] = {}
    for link in dead:
        links_by_question.setdefault(question(link, api), []).append(link)

    async def ask(links: list[Link], url: str) -> None:
        answer = await _answer(session, links[0], url)
        for link in links:
            results[link.url] = (
                understood(link, answer) if isinstance(answer, bytes) else Archived(link, why_not=answer)
            )

    for url, links in links_by_question.items():
        session.queues.put(url, partial(ask, links))
    await session.finish(stop, started=started)
    return tuple(results.values())


async def _answer(session: Session, link: Link, url: str) -> bytes | str:
    """The archive's answer, or why there is none."""
    lookup = await session.client.names.find(name_of(host_of(link.url)), insist=False)
    unknown = lookup.failure not in (None, Failure.NO_SUCH_NAME)
    if unknown or may_be_private(link.url, lookup.addresses, session.config):
        return "not asked, since the URL may be private"
    reply = (await session.visit(Request("GET", url, Read.ANY_BODY, _LONGEST_ANSWER, Robots.IGNORE))).reply
    if reply.succeeded:
        return reply.body or b""
    return f"the archive could not be asked: {reply.status or reply.detail or reply.failure}"

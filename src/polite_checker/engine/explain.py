"""One link, asked about afresh, with every request that it took."""

from datetime import UTC, datetime

from msgspec.structs import replace

from polite_checker.config.load import load_config
from polite_checker.config.patterns import remapped
from polite_checker.config.schema import Config
from polite_checker.engine.conclude import conclude, shown, wants_anchor
from polite_checker.engine.inputs import web_url
from polite_checker.engine.ledger import Ledger
from polite_checker.engine.second_opinion import SecondOpinion
from polite_checker.engine.session import Session
from polite_checker.model.errors import InputError
from polite_checker.model.report import Link
from polite_checker.model.urls import is_web_url
from polite_checker.net.names import Resolver
from polite_checker.net.request import Read, Request


async def explain(url: str, config: Config | None = None, *, resolver: Resolver | None = None) -> Link:
    """Neither reads a cached result nor adds to the history, but keeps to what hosts have asked of us."""
    config, url = config or load_config(), web_url(url)
    ledger = Ledger(config, {})
    if not ledger.due([url], always=True):
        return ledger.results[url]
    page = remapped(url, config.remap).partition("#")[0]
    if not is_web_url(page):
        raise InputError(
            f"`remap` turns this URL into the local path {page}, so there is no request to explain."
        )
    async with Session(config, resolver) as session:
        rules, hidden = session.client.host(page).rules, session.secrets.hidden
        seen = await session.visit(
            Request("HEAD", page, Read.PAGE if wants_anchor(url, rules) else Read.STATUS)
        )
        verdict = await SecondOpinion(session).on(seen, session.judge(seen))
    link = conclude(url, seen, verdict, rules, hidden, datetime.now(UTC))
    robots = [shown(exchange, hidden) for log in session.client.robots_requests.values() for exchange in log]
    return replace(link, requests=(*robots, *link.requests))

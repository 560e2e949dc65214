"""Thin pages that stand in for the one asked for: walls, placeholders, shells and domains for sale."""

import re

from polite_checker.model.page import Page
from polite_checker.model.verdict import Reason, Verdict
from polite_checker.verdict import phrases
from polite_checker.verdict.notices import TITLE_PARTS

_A_FEW_LINES = 600  # of prose
_A_FEW_WORDS = 300  # of any text
_NAMED_FOR_SALE = re.compile(
    r"(?:the domain (?:name )?)?[\w-]+(?:\.[\w-]+)*\.[a-z]{2,} (?:domain (?:name )?)?(?:is|may be) for sale[.!]?",
    re.IGNORECASE,
)


def for_sale(page: Page) -> Verdict | None:
    headlines = _headlines(page)
    named = next((line for line in headlines.split("\n") if _NAMED_FOR_SALE.fullmatch(line)), None)
    line = named or phrases.find(phrases.FOR_SALE, _wording(page))
    return _quoting(Reason.PARKED_DOMAIN, line) if page.thin else None


def challenge(page: Page) -> Verdict | None:
    return _quoting(Reason.CHALLENGE, phrases.find(phrases.CHALLENGE + phrases.REFUSAL, _wording(page)))


def placeholder(page: Page) -> Verdict | None:
    return _quoting(Reason.DEFAULT_PAGE, phrases.find(phrases.PLACEHOLDER, _wording(page)))


def failure(page: Page) -> Verdict | None:
    return _quoting(Reason.SUSPECTED_MISSING, phrases.find(phrases.FAILURE, _wording(page)))


def sign_in(page: Page) -> Verdict | None:
    if page.has_password_field:
        if line := phrases.find(phrases.SIGN_IN, _headlines(page)):
            return _quoting(Reason.LOGIN_WALL, line)
        if page.prose < _A_FEW_WORDS and page.size < _A_FEW_LINES:
            return Verdict(Reason.LOGIN_WALL, "the page holds a password field and little else")
    return _quoting(Reason.LOGIN_WALL, phrases.find(phrases.SIGN_IN_DEMAND, _wording(page)))


def consent(page: Page) -> Verdict | None:
    opening = page.heading or page.text.partition("\n")[0]
    return _quoting(Reason.CONSENT_WALL, phrases.find(phrases.CONSENT, f"{page.title}\n{opening}"))


def shell(page: Page) -> Verdict | None:
    if not page.scripted:
        empty = not (page.size or page.has_media)
        return Verdict(Reason.EMPTY_PAGE, "the page has no content") if empty else None
    if page.size >= _A_FEW_WORDS:
        return None
    if line := phrases.find(phrases.NEEDS_SCRIPT, page.text):
        return _quoting(Reason.SCRIPT_SHELL, line)
    if page.heading or page.prose:
        return None
    return Verdict(Reason.SCRIPT_SHELL, "the page has scripts and next to no content")


def _headlines(page: Page) -> str:
    return "\n".join([page.title, *(part.strip() for part in TITLE_PARTS.split(page.title)), page.heading])


def _wording(page: Page) -> str:
    """Body text speaks for the page only when there is hardly any."""
    return f"{_headlines(page)}\n{page.text}" if page.prose < _A_FEW_LINES else _headlines(page)


def _quoting(reason: Reason, line: str | None) -> Verdict | None:
    return Verdict(reason, f'the page says "{line[:120]}"') if line else None

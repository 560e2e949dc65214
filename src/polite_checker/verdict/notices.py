"""Whether a page says that it is missing, and whether that is all it is there to say."""

import re

from msgspec import Struct

from polite_checker.model.page import Page
from polite_checker.verdict import phrases
from polite_checker.verdict.sentences import Says, mentions_missing, says

TITLE_PARTS = re.compile(r"\s[-–—/>:]+\s|[|·•»«｜_]|::?\s")
_SENTENCES = re.compile(r"\n|(?<=[.!?])\s|(?<=[。！])")
_LEADING_LINES = 4
# The most prose that a page may hold and still be "little else", by how plainly it says that it is missing.
_BESIDE_A_LABEL = 120
_BESIDE_A_HEADLINE = 300
_BESIDE_AN_APOLOGY = 900


class Notice(Struct, frozen=True):
    quote: str
    prominent: bool  # in the title or a main heading
    to_the_reader: bool  # a full sentence says so
    explained: bool  # the page reads like documentation or a bug report
    little_else: bool


def read_notice(page: Page) -> Notice | None:
    strength, headline = _strongest(_headlines(page))
    if not (strength or page.thin):
        return None
    said, sentence = _strongest(_SENTENCES.split(page.text))
    to_the_reader = Says.TO_THE_READER in (said, strength)
    explained = phrases.find(phrases.EXPLAINING, f"{page.title}\n{page.text}") is not None
    if strength:
        room = _BESIDE_A_HEADLINE if max(said, strength) > Says.LABEL else _BESIDE_A_LABEL
        room = _BESIDE_AN_APOLOGY if to_the_reader else room
    elif said > Says.LABEL or (said and page.size < _BESIDE_A_LABEL):
        leads = any(sentence in line for line in page.text.split("\n")[:_LEADING_LINES])
        room = _BESIDE_A_HEADLINE if leads and not _has_own_topic(page) else 0
    else:
        return None
    little_else = page.whole and not explained and page.prose < room
    return Notice((headline or sentence).strip(), bool(strength), to_the_reader, explained, little_else)


def _strongest(texts: list[str]) -> tuple[Says, str]:
    strength, text = max(((says(text), text) for text in texts), key=lambda pair: pair[0])
    return (strength, text) if strength else (Says.NOTHING, "")


def _headlines(page: Page) -> list[str]:
    if mentions_missing(page.heading) and not says(page.heading) and page.heading in page.title:
        return [page.heading]  # "404: how to fix it" must not be cut down to its first part
    return [page.heading, *page.headings[:1], page.title, *TITLE_PARTS.split(page.title)]


def _has_own_topic(page: Page) -> bool:
    return bool(page.heading) and not phrases.find(phrases.DISMAY, page.heading)

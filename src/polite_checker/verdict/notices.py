"""Whether a page says that it is missing, and whether that is all it is there to say."""

import re

from msgspec import Struct

from polite_checker.model.page import SHORTEST_PROSE, Page
from polite_checker.verdict import phrases
from polite_checker.verdict.sentences import Says, mentions_missing, says

_TITLE_PARTS = re.compile(r"\s[-–—/>:]+\s|[|·•»«｜]|::?\s|(?<=[^\0-\x7f])[_-]")
_SENTENCES = re.compile(r"\n|(?<=[.!?])\s|(?<=[。！])")
_CODE_BLOCK = re.compile(r"^`.*(?:[{=]|\w\(|HTTP/).*`$", re.MULTILINE)
_SERVER_TITLE = re.compile(r"IIS [\d.]+ Detailed Error - 404")  # explains itself at length, yet is the error
_BESIDE_AN_APOLOGY = 600
_BESIDE_ADVICE = 350
_BESIDE_A_SENTENCE = 200
_A_FEW_WORDS = 300
_A_TABLE_OR_LIST = 500  # content need not be prose


class Notice(Struct, frozen=True):
    quote: str
    prominent: bool  # in the title or the main heading
    little_else: bool
    hedged: bool  # signing in or running a script might show the real page
    reads_as_a_topic: bool  # of an article, documentation or a bug report


def headlines(page: Page) -> list[str]:
    """The main heading, the title, and the parts of a title such as "Page | Site"."""
    return [page.heading, page.title, *(part.strip() for part in _TITLE_PARTS.split(page.title))]


def explains(page: Page) -> bool:
    """Whether the page reads like documentation or a bug report, which may well quote any error."""
    if _SERVER_TITLE.match(page.title):
        return False
    return bool(_CODE_BLOCK.search(page.text) or phrases.find(phrases.EXPLAINING, [page.title, *page.lines]))


def read_notice(page: Page) -> Notice | None:
    # "404: how to fix it" must not be cut down to its first part.
    is_topic = mentions_missing(page.heading) and page.heading in page.title
    headlined, headline = _strongest([page.heading] if is_topic else headlines(page))
    if not (headlined or page.thin):
        return None
    said, sentence = _strongest(_SENTENCES.split(page.text))
    advises = phrases.find(phrases.ADVICE, page.lines) is not None
    room = _room(page, headlined, said, advises=advises)
    if room is None:
        return None
    explained = explains(page)
    apologises = Says.TO_THE_READER in (headlined, said) and advises
    hedged = (page.scripted and not page.size) or phrases.find(phrases.HEDGE, page.lines) is not None
    return Notice(
        quote=headline or sentence,
        prominent=bool(headlined),
        little_else=page.whole and page.thin and not (explained or hedged) and _other_prose(page) < room,
        hedged=hedged,
        reads_as_a_topic=(explained or not page.thin) and not apologises,
    )


def _room(page: Page, headlined: Says, said: Says, *, advises: bool) -> int | None:
    """How much other prose still is "little else", or None where the words are no notice at all."""
    tiny = page.size < _A_FEW_WORDS
    if Says.TO_THE_READER in (headlined, said):
        if headlined:
            return _BESIDE_AN_APOLOGY
        return 0 if _has_own_topic(page) else _BESIDE_A_SENTENCE
    if headlined and advises and Says.PAGE_IS_MISSING in (headlined, said):
        return _BESIDE_ADVICE
    if headlined:
        is_a_mere_number = headlined is Says.LABEL and not (said or tiny)
        return 0 if is_a_mere_number or len(page.text) > _A_TABLE_OR_LIST else SHORTEST_PROSE
    if said and (tiny or said > Says.LABEL) and not _has_own_topic(page):
        return SHORTEST_PROSE
    return None


def _strongest(texts: list[str]) -> tuple[Says, str]:
    strength, text = max(((says(text), text) for text in texts), key=lambda pair: pair[0])
    return strength, text.strip() if strength else ""


def _has_own_topic(page: Page) -> bool:
    named = page.heading and (page.heading in page.title or not page.title)
    return bool(named) and not phrases.find(phrases.DISMAY, [page.heading])


def _other_prose(page: Page) -> int:
    error_talk = sum(
        size
        for line in page.lines
        if (size := len(line.encode())) >= SHORTEST_PROSE
        and (mentions_missing(line) or phrases.find(phrases.ADVICE, [line]))
    )
    return page.prose - error_talk

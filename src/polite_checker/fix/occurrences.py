"""Where in a file's text its links are spelled, found without knowing the format.

Everything that looks like the start of a URL gets a numbered marker in its host name, and the marked text is
read again. A marker that comes back at the head of a link shows where that link starts; one in code or in a
comment does not come back.
"""

import html
import re
import secrets
from collections.abc import Callable

from msgspec import Struct

from polite_checker.extract.document import Document, Use

_URL_START = re.compile(r"(?:https?\\?:|(?<![\w:/\\]))(?:\\?/){2}(?=[\w\[])", re.IGNORECASE)
_ESCAPE = re.compile(r"(?P<entity>&#?\w{1,32};)|\\u(?P<code>[0-9a-fA-F]{4})|\\{1,2}(?P<char>[^\w\s]|_)")
_WRAP = re.compile(r"[ \t]*+[\r\n]\s*+")


class Occurrence(Struct, frozen=True):
    """A stretch of text that is a link's whole destination."""

    start: int
    end: int
    href: str
    uses: tuple[Use, ...]  # several when they share a reference definition


def find_occurrences(text: str, read: Callable[[str], Document]) -> list[Occurrence]:
    word = f"m{secrets.token_hex(4)}n"
    starts: list[int] = []

    def mark(url_start: re.Match[str]) -> str:
        starts.append(url_start.start())
        return f"{url_start[0]}{word}{len(starts) - 1}."

    marker = re.compile(rf"{word}(\d+)\.")
    at_head = re.compile(rf"\s*(?i:https?:)?//{marker.pattern}")
    uses_at: dict[int, list[Use]] = {}
    for use in read(_URL_START.sub(mark, text)).uses:
        if head := at_head.match(use.href):
            uses_at.setdefault(starts[int(head[1])], []).append(use)
    occurrences = []
    for start, uses in sorted(uses_at.items()):
        href = marker.sub("", uses[0].href).strip()
        if end := _spelling_end(href, text, start):
            occurrences.append(Occurrence(start, end, href, tuple(uses)))
    return occurrences


def _spelling_end(href: str, text: str, at: int) -> int | None:
    """Where the href ends in the text, which may escape its characters or wrap it over lines."""
    if text.startswith(href, at) and not href.endswith(("&", "\\")):
        return at + len(href)
    for index, char in enumerate(href):
        if not char.isspace() and (wrap := _WRAP.match(text, at)):
            at = wrap.end()
        escape = _ESCAPE.match(text, at)
        if escape and _meaning(escape) == char and not href.startswith(escape[0], index):
            at = escape.end()
        elif text.startswith(char, at):
            at += 1
        else:
            return None
    return at


def _meaning(escape: re.Match[str]) -> str:
    if escape["code"]:
        return chr(int(escape["code"], 16))
    return escape["char"] or html.unescape(escape["entity"])

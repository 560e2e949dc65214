"""Rewriting one file's moved links. No edit is kept until reading the result shows that it did just that."""

import codecs
from collections.abc import Callable, Iterator, Mapping
from urllib.parse import unquote

from msgspec import Struct

from polite_checker.extract.document import Document, UnreadableError, Use, Written
from polite_checker.extract.positions import Positions
from polite_checker.extract.rst import fixed_width_lines
from polite_checker.fix.edits import Edit, edited
from polite_checker.fix.occurrences import find_occurrences
from polite_checker.fix.spellings import spellings
from polite_checker.verdict.hrefs import resolve_href

NOT_SPELLED_OUT = "its URL is not written out in full here"
SHARED_WITH_IGNORED = "an ignored link shares its definition"
FIXED_WIDTH = "it is in a table or title whose lines must keep their width"
UNSAFE = "the new URL cannot be written here without changing something else"
TOO_MANY_TRIES = "too many links in this file needed a second look in one run"

_WIDE_CODECS = {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}
_REREAD_BYTES = 30_000_000  # spent on one file to find the edits that do not hold
_LEAST_REREADS = 20


class Rewrite(Struct, frozen=True):
    edits: tuple[Edit, ...]
    rewritten: frozenset[tuple[int, int, str]]  # the line, column and old URL of each link
    obstacles: Mapping[str, str]  # old URL: why it was left somewhere, if not NOT_SPELLED_OUT


class _Candidate(Struct, frozen=True):
    url: str
    edits: tuple[Edit, ...]  # alternatives, the best first
    uses: int


def rewrite(data: bytes, read: Callable[[bytes], Document], moves: Mapping[str, str], suffix: str) -> Rewrite:
    """`moves` maps old URLs, as a browser spells them, to new ones."""
    return _Rewriter(data, read, moves).rewrite(suffix)


class _Rewriter:
    def __init__(self, data: bytes, read: Callable[[bytes], Document], moves: Mapping[str, str]) -> None:
        self._data, self._read, self._moves = data, read, moves
        self._before = read(data)
        self._obstacles: dict[str, str] = {}
        self._rereads_left = max(_LEAST_REREADS, _REREAD_BYTES // (len(data) + 1))

    def rewrite(self, suffix: str) -> Rewrite:
        settled = self._settle(list(self._candidates(suffix)))
        changed = self._changed_uses(settled)
        if changed is None:
            self._obstacles |= {candidate.url: UNSAFE for candidate in settled}
            settled, changed = [], []
        places = frozenset((use.line, use.column, self._url(use.href)) for use in changed)
        return Rewrite(tuple(candidate.edits[0] for candidate in settled), places, self._obstacles)

    def _url(self, href: str) -> str:
        url = resolve_href(href)
        return url if isinstance(url, str) else ""

    def _candidates(self, suffix: str) -> Iterator[_Candidate]:
        # URLs are ASCII, so any other encoding may pass for UTF-8 as long as its bytes come back the same.
        codec = "utf-8" if len(self._data) % 2 else _WIDE_CODECS.get(self._data[:2], "utf-8")
        errors = "surrogateescape" if codec == "utf-8" else "surrogatepass"
        text = self._data.decode(codec, errors)
        positions, is_xml = Positions(text), text.lstrip("\ufeff \r\n").startswith("<")
        # The one thing that reading again cannot show: our reader forgives a table that docutils rejects.
        fixed_lines = fixed_width_lines(text) if suffix.lower() in (".rst", ".txt") else set()
        done = end = 0
        for found in find_occurrences(text, lambda marked: self._read(marked.encode(codec, errors))):
            url = self._url(found.href)
            if url not in self._moves or found.start < done or all(use.ignored for use in found.uses):
                continue
            old, written = text[found.start : found.end], found.uses[0].written
            start = end + len(text[done : found.start].encode(codec, errors))
            done, end = found.end, start + len(old.encode(codec, errors))
            entities = "&amp;" in old or written is Written.HTML or (is_xml and written is Written.LISTED)
            options = spellings(self._moves[url], entities_first=entities)
            if any(use.ignored for use in found.uses):
                self._obstacles[url] = SHARED_WITH_IGNORED
            elif positions.at(found.start)[0] in fixed_lines:
                self._obstacles[url] = FIXED_WIDTH
            elif not options:
                self._obstacles[url] = UNSAFE
            else:
                edits = tuple(Edit(start, end, option.encode(codec)) for option in options)
                yield _Candidate(url, edits, len(found.uses))

    def _settle(self, candidates: list[_Candidate]) -> list[_Candidate]:
        """Those that hold, each with the edit that does first. The others are found by halving."""
        self._rereads_left -= 1
        if self._rereads_left < 0:
            self._obstacles |= {candidate.url: TOO_MANY_TRIES for candidate in candidates}
            return []
        if not candidates or self._changed_uses(candidates) is not None:
            return candidates
        if middle := len(candidates) // 2:
            return self._settle(candidates[:middle]) + self._settle(candidates[middle:])
        [only] = candidates
        if only.edits[1:]:
            return self._settle([_Candidate(only.url, only.edits[1:], only.uses)])
        self._obstacles[only.url] = UNSAFE
        return []

    def _changed_uses(self, candidates: list[_Candidate]) -> list[Use] | None:
        """The links that the edits move, or None if they do anything else to the document."""
        before = self._before
        try:
            after = self._read(edited(self._data, (candidate.edits[0] for candidate in candidates)))
        except UnreadableError:
            return None
        if len(after.uses) != len(before.uses) or _all_but_links(after) != _all_but_links(before):
            return None
        changed = []
        for old, new in zip(before.uses, after.uses, strict=True):
            if new.href != old.href:
                target = self._moves.get(self._url(old.href))
                if not target or old.ignored or unquote(self._url(new.href)) != unquote(target):
                    return None
                changed.append(old)
        return changed if len(changed) == sum(candidate.uses for candidate in candidates) else None


def _all_but_links(document: Document) -> object:
    return document.anchors, document.base

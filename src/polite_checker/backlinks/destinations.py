"""Comparing where two URLs lead, part by part. Both are spelled as a browser spells them."""

import re
from collections.abc import Container, Hashable, Iterator
from typing import Self
from urllib.parse import parse_qsl, unquote

from msgspec import Struct

from polite_checker.model.backlinks import UrlPart
from polite_checker.model.urls import host_of, is_web_url, path_of
from polite_checker.verdict.hrefs import resolve_href

_ESCAPE = re.compile(r"%[0-9a-fA-F]{2}")
_STRUCTURAL = frozenset({"%2F", "%25"})  # decoding these would change the path's segments
_EMBEDDED = re.compile(r"https?(?::|%3A)", re.IGNORECASE)
_MOST_WRAPPED = 8


class Destination(Struct, frozen=True):
    place: str  # the host without `www.`, and the path without its final slash
    scheme: str
    www: bool
    slash: bool
    query: tuple[tuple[str, str], ...]
    fragment: str

    @classmethod
    def of(cls, url: str) -> Self:
        rest, _, fragment = url.partition("#")
        host, path = host_of(url).removesuffix("."), _ESCAPE.sub(_plainest, path_of(url))
        # Latin-1 keeps apart escapes that are not UTF-8. Only the order of one name's values matters.
        pairs = parse_qsl(rest.partition("?")[2], keep_blank_values=True, encoding="latin-1")
        return cls(
            place=host.removeprefix("www.") + path.removesuffix("/"),
            scheme=url.partition(":")[0],
            www=host.startswith("www."),
            slash=path.endswith("/"),
            query=tuple(sorted(pairs, key=lambda pair: pair[0])),
            fragment=unquote(fragment.partition(":~:")[0]),
        )

    def without(self, ignored: Container[UrlPart]) -> Hashable:
        """Equal for two destinations with the same `place` that differ only in those parts."""
        return tuple(getattr(self, part) for part in UrlPart if part not in ignored)

    def differences(self, other: Self) -> tuple[UrlPart, ...]:
        """How it differs from another destination with the same `place`."""
        return tuple(part for part in UrlPart if getattr(self, part) != getattr(other, part))


def _plainest(escape: re.Match[str]) -> str:
    spelled = escape[0].upper()
    return spelled if spelled in _STRUCTURAL else chr(int(spelled[1:], 16))


def wrapped_in(url: str) -> Iterator[str]:
    """The URLs that this one carries, as redirectors, click counters and archives do."""
    rest = url.split("/", 3)[3]
    for _, start in zip(range(_MOST_WRAPPED), _EMBEDDED.finditer(rest), strict=False):
        tail = rest[start.start() :]
        # It either takes up the rest of the URL, or is one value of its query.
        for inner in dict.fromkeys((tail, unquote(re.split("[&#]", tail, maxsplit=1)[0]))):
            if is_web_url(inner) and isinstance(resolved := resolve_href(inner), str):
                yield resolved

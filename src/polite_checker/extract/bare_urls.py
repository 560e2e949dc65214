"""URLs that stand in prose with no markup around them.

The rules are GFM's for extended autolinks: a URL runs to white space or `<`, and then loses trailing
punctuation, a trailing entity and closing parentheses that it did not open. It also stops at full-width
punctuation, at a quote or bracket that wraps it, and where its host name can go no further. A placeholder
that it runs into stays part of it, so that it is skipped as a template and not checked cut short.
"""

import re
from collections.abc import Iterator

# `git+https://` is an address for a package manager.
_SCHEME = re.compile(r"[hH](?<![A-Za-z].)(?<![A-Za-z]\+.)(?i:ttps?)://")
_SCHEME_OR_WWW = re.compile(rf"{_SCHEME.pattern}|(?<![^\s*_~(])(?=www\.[\w-]++\.[^\W\d_]{{2}})")
_FULL_WIDTH = r"\u3001-\u3004\u3008-\u3020！＂（），．：；＜＞？［］｛｜｝｡-､"
_STOPS = rf"\s\x00-\x1f\x7f\"`>“”„‘«»‹›—…\u200b\u200e\u200f\ufeff{_FULL_WIDTH}"
_PLAIN = re.compile(rf"[^{_STOPS}<()\[\]{{}}'’|&\\]*+")
_TAGS = "a|b|br|code|div|em|hr|i|img|li|p|span|strong|sub|sup|td|th|tr|u|ul|wbr"
_PLACEHOLDER = re.compile(
    r"\{\{[^{}\n]{0,200}\}\}|\{%[^{}\n]{0,200}%\}|<[%?][^<>\n]{0,200}>"
    rf"|(?:\\?<|&lt;)(?!(?i:{_TAGS}) ?>)[A-Za-z_][\w .-]{{0,80}}+(?:\\?>|&gt;)"
)
_AUTHORITY = re.compile(r"(?:[^/?#@\s]*+@)?+(?P<host>[\w$*%{<\[\\&][^/?#,;!'’()|=&\s]*+)")
_ESCAPED_STOP = re.compile(r"&(?:nbsp|lt|gt|quot);|\\[nrt]")
_PROSE_AFTER_DOMAIN = re.compile(r"\.[a-z]{2,}+(?::[0-9]++)?(?=[\u3040-\u9fff\uac00-\ud7af][^.]*+$)")
_TRAILING = frozenset("?!.,:;*_~'’|\\")
_ENTITY = re.compile(r"&#?[A-Za-z0-9]+;$")
_LONGEST_ENTITY = 34
_OPENERS = {")": "(", "]": "[", "}": "{"}
_WRAPPERS = {"'": "'", "‘": "’", "|": "|"}
_LONGEST_ASIDE = 300
_LONGEST_AUTHORITY = 600


def find_bare_urls(
    text: str, start: int = 0, end: int | None = None, *, www: bool = False
) -> Iterator[tuple[int, str]]:
    """The offset and text of each http(s) URL in text[start:end]. With `www`, `www.host.org` is one too.

    Only a placeholder reaches past `end`, because Markdown parsers take `<name>` for a tag and end the
    prose there.
    """
    end = len(text) if end is None else end
    opening = _SCHEME_OR_WWW if www and text.find("www.", start, end) >= 0 else _SCHEME
    while scheme := opening.search(text, start, end):
        first, start = scheme.span()
        reach = _host_limit(text, start, end)
        last = _trimmed(text, start, _run_end(text, first, start, reach)) if reach > start else start
        if last > start:
            yield first, (scheme[0] or "http://") + text[start:last]
        start = max(last, first + 1)


def _host_limit(text: str, start: int, end: int) -> int:
    """How far the URL may reach: to `end` if its host is followed by a path, else to the host's end."""
    authority = _AUTHORITY.match(text, start, min(len(text), start + _LONGEST_AUTHORITY))
    if not authority:
        return start
    host = authority["host"]
    if "{" in host or "<" in host or host.startswith("&"):
        return end
    if not host.isascii() and (domain := _PROSE_AFTER_DOMAIN.search(host)):
        return min(end, authority.start("host") + domain.end())
    return end if text[authority.end() : authority.end() + 1] in "/?#" else min(end, authority.end())


def _run_end(text: str, first: int, at: int, end: int) -> int:
    wrapper = _WRAPPERS.get(text[first - 1 : first])
    depth = dict.fromkeys(_OPENERS.values(), 0)
    while at <= end and (plain := _PLAIN.match(text, at, end)):
        at = plain.end()
        if placeholder := _PLACEHOLDER.match(text, at):
            at = placeholder.end()
            continue
        char = text[at] if at < end else " "
        if char in depth:
            depth[char] += 1
        elif char in _OPENERS and depth[_OPENERS[char]]:
            depth[_OPENERS[char]] -= 1
        elif char == ")" and not _in_aside(text, first):
            pass
        elif char == wrapper or char not in "'’|&\\" or _ESCAPED_STOP.match(text, at):
            break
        at += 1
    return at


def _in_aside(text: str, at: int) -> bool:
    since = max(0, at - _LONGEST_ASIDE)
    return text.rfind("(", since, at) > text.rfind(")", since, at)


def _trimmed(text: str, start: int, end: int) -> int:
    unopened = text.count(")", start, end) - text.count("(", start, end)
    while end > start:
        char = text[end - 1]
        if char == ";" and (entity := _ENTITY.search(text, max(start, end - _LONGEST_ENTITY), end)):
            if entity[0] == "&gt;":  # only a placeholder gets this far with one
                break
            end = entity.start()
        elif char in _TRAILING or char in "([{" or (char == ")" and unopened > 0):
            unopened += (char == "(") - (char == ")")
            end -= 1
        else:
            break
    return end

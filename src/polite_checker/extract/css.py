"""CSS: `url()`, `@import` and the strings of `image-set()`.

Not links: comments, other strings, the URLs that `@namespace` and `@document` match against, the condition
of `@supports`, and `url(#id)`, which names an element of whichever page uses the sheet.
"""

import re
from collections.abc import Iterator

from polite_checker.extract.document import Document, Use
from polite_checker.extract.positions import Positions

# As in CSS itself, the end of the sheet closes a comment, and the end of the line ends a string.
_STRING = r"""(?P<quote>["'])(?P<string>(?:(?!(?P=quote))[^\\\r\n]|\\\r\n|\\.)*+)(?P<closed>(?P=quote))?"""
_TOKEN = re.compile(
    r"(?=[/\"'\\@ui();{}])(?:/\*.*?(?:\*/|\Z)|\\.|"
    rf"{_STRING}|"
    r"""(?<![\w-])url\(\s*+(?!["'])(?P<url>(?:[^\\)]|\\.)*+)|"""
    r"(?P<rule>@(?:import|namespace|supports|(?:-moz-)?document)\b)|"
    r"(?P<function>(?<![\w-])url\(|image-set\(|\()|(?P<end>[);{}]))",
    re.IGNORECASE | re.DOTALL,
)
_ESCAPE = re.compile(r"\\(?:([0-9a-fA-F]{1,6})(?:\r\n|\s)?|\r\n|[\r\n\f]|(.))")


def read_css(text: str) -> Document:
    positions = Positions(text)
    found = ((offset, _ESCAPE.sub(_unescaped, source).strip()) for offset, source in _addresses(text))
    return Document(tuple(Use(href, *positions.at(at)) for at, href in found if href and href[0] != "#"))


def _addresses(text: str) -> Iterator[tuple[int, str]]:
    rule = ""
    functions: list[str] = []
    for token in _TOKEN.finditer(text):
        loads = rule in ("", "@import")
        if token["rule"]:
            rule = token["rule"].lower()
        elif token["function"]:
            functions.append(token["function"])
        elif token["url"] is not None:
            functions.append("(")
            if loads:
                yield token.start("url"), token["url"]
        elif token["closed"]:
            if loads and (functions[-1] != "(" if functions else rule):
                yield token.start("string"), token["string"]
        elif token["end"] == ")":
            del functions[-1:]
        elif token["end"]:
            rule, functions = "", []


def _unescaped(escape: re.Match[str]) -> str:
    if not escape[1]:
        return escape[2] or ""
    code = int(escape[1], 16)
    return chr(code) if 0 < code < 0xD800 or 0xDFFF < code <= 0x10FFFF else "\ufffd"

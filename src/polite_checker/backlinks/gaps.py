"""Signs that the HTML holds less than the whole article, so that a link's absence proves nothing."""

import re

from turbohtml import Document

from polite_checker.backlinks.body import Failed
from polite_checker.backlinks.outline import Box
from polite_checker.model.backlinks import Cause
from polite_checker.model.page import AMPLE_PROSE
from polite_checker.verdict.hrefs import resolve_href

_SCRIPTS = "script:not([type*=json i])"
_MOUNT_POINTS = "#root:empty, #app:empty, #__next:empty, [aria-busy=true], [v-html], [ng-bind-html], [hx-get]"
_LEAST_WITH_SCRIPTS = 80  # bytes of running text
_NOT_FREE = re.compile(r'"isAccessibleForFree"\s*:\s*"?false', re.IGNORECASE)
_GATE = "[class*=paywall i], [id*=paywall i], [class*=regwall i], input[type=password i]"
_PLEA = re.compile(
    r"(?:subscribe|sign (?:in|up)|log ?in|register|create an? (?:free )?account)[^.!?]{0,60}"
    r" to (?:continue|keep|finish|read the (?:full|rest))"
    r"|to (?:continue|keep) reading[^.!?]{0,30}(?:subscribe|sign (?:in|up)|log ?in|register)"
    r"|(?:post|article|story|content) is (?:only )?(?:available |reserved )?(?:for|to) "
    r"(?:\w+ )?(?:subscribers|members)|member-only story",
    re.IGNORECASE,
)
_PAGE_TWO = re.compile(r"(?:[/?&_,-]|\.)(?:(?:page|paged|p|seite)[/=_-]?)?2(?:\.html?)?/?", re.IGNORECASE)
_CLOSED_TAGS = frozenset({"article", "main", "div", "section"})


def gap_in(document: Document, source: bytes, url: str, body: Box, hrefs: list[str]) -> Failed | None:
    """`url` is the page's own, and `hrefs` are the URLs that it links to."""
    if _is_unclosed(source, body):
        return Failed(Cause.CUT_SHORT, "the HTML ends in the middle of the article")
    if _is_gated(document, body):
        return Failed(Cause.PAYWALL, "part of the article seems to need a subscription or a sign-in")
    waits = body.weight < _LEAST_WITH_SCRIPTS or (
        body.weight < AMPLE_PROSE and body.element.select_one(_MOUNT_POINTS) is not None
    )
    if waits and document.select_one(_SCRIPTS):
        return Failed(Cause.SCRIPT_RENDERED, "the body holds next to no text until scripts run")
    if not body.weight:
        return Failed(Cause.EMPTY_BODY, "the body holds no text")
    following = (resolve_href(link.attr("href") or "", url) for link in document.select("link[rel~=next i]"))
    stem = url.removesuffix("/").removesuffix(".html")
    for href in (*hrefs, *following):
        if (
            isinstance(href, str)
            and href.startswith(stem)
            and _PAGE_TWO.fullmatch(href.partition("#")[0], len(stem))
        ):
            return Failed(Cause.MORE_PAGES, f"the article seems to go on at {href}")
    return None


def _is_unclosed(source: bytes, body: Box) -> bool:
    """A reply with no declared length can stop anywhere and still look whole."""
    source, tag = source.lower(), body.element.tag
    if tag not in _CLOSED_TAGS or b"</html" in source or b"</body" in source:
        return False
    return source.count(f"<{tag}".encode()) > source.count(f"</{tag}".encode())


def _is_gated(document: Document, body: Box) -> bool:
    if any(_NOT_FREE.search(data.text) for data in document.select("script[type*=json i]")):
        return True
    article = body.element.closest("article") or body.element
    return bool(article.select_one(_GATE) or _PLEA.search(" ".join(article.text.split())))

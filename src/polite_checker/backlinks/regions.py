"""The tags, roles and names that mark a part of a page as no part of its article."""

import re
from functools import lru_cache

from turbohtml import Element

from polite_checker.backlinks.labels import labelled
from polite_checker.model.backlinks import Region

_TAGS = {
    "nav": Region.NAVIGATION,
    "dialog": Region.HIDDEN,
    "amp-ad": Region.ADVERT,
    **dict.fromkeys(("header", "footer", "aside"), Region.MARGIN),
}
_ROLES = {
    "comment": Region.COMMENTS,
    "dialog": Region.HIDDEN,
    **dict.fromkeys(("navigation", "menu", "menubar", "search", "doc-toc"), Region.NAVIGATION),
    **dict.fromkeys(("banner", "contentinfo", "complementary"), Region.MARGIN),
}
# Whole words of a class, id or label. The first region that matches wins.
_NAMES = {
    Region.COMMENTS: (
        "comments?|comment(?:list|s?area|s?box|s?section|aires?|arios?)|kommentare?|disqus|respond|responses"
        "|replies|reply|discussion|trackbacks?|pingbacks?|webmentions?|ugc"
    ),
    Region.RELATED: (
        "related(?:posts?|links|articles)?|recommend(?:ed|ations?)|recirc(?:ulation)?|yarpp|crp|outbrain"
        "|taboola|trending|popular|suggested|similar|blogroll|read (?:next|also|more)|also (?:read|like)"
        "|(?:more|recent|latest|other) (?:posts|stories|articles|news|from)|most read|up next|see also"
        "|teasers?|(?:next|prev|previous) (?:post|article|story|link)|(?:post|article|story|blog) card"
    ),
    Region.ADVERT: (
        "ads?|advert(?:s|ising|isements?)?|adsbygoogle|adsense|ad(?:slot|box|unit)|dfp"
        "|sponsor(?:s|ed|ship)?|promo(?:s|ted|tion)?|werbung|anzeige"
    ),
    Region.NAVIGATION: (
        "nav|navbar|navbox|navigation|menu|breadcrumbs?|pagination|pager|toc|share|sharing|sharedaddy"
    ),
    Region.SIDEBAR: "sidebar|side bar|widget area",
    Region.MARGIN: (
        "footer|masthead|byline|bio|(?:post|article|about) author|author (?:box|info|card)|newsletter"
        "|subscribe|signup|cookies?|consent|modal|popup|tags|(?:post|entry|article) meta"
    ),
}
_NAME_PATTERNS = {region: re.compile(rf"\b(?:{words})\b") for region, words in _NAMES.items()}
# Names that describe the article or the layout around it, such as `tag-advertising` or `has-comments`.
_DESCRIPTIVE = re.compile(
    r"^(?:tag|category|topic|type|format)-|\b(?:has|with|no|without|and|non)\b"
    r"|-(?:open|closed|enabled|free)$|[:\[(]"
)
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d\w*")
_LONGEST_NAME = 80
_NOTE = re.compile(r"note|callout|admonition|starlight-aside")
_HIDING_STYLE = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
_HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})


def region_of(element: Element) -> Region | None:
    """What the element's own markup says that it is."""
    tag = element.tag
    if not element.attrs:
        return _TAGS.get(tag)
    classes = element.attr("class") or ""
    if _is_hidden(element):
        return Region.HIDDEN
    names = [
        *classes.split(),
        *(element.attr(name) or "" for name in ("itemprop", "data-testid", "data-component")),
    ]
    if (name := element.attr("id")) and _named(name) and not _is_slug(name, element):
        names.append(name)
    if (element.attr("itemtype") or "").endswith(("/Comment", "/UserComments")):
        return Region.COMMENTS
    named = next(filter(None, map(_named, names)), None) or labelled(element.attr("aria-label") or "")
    if named or (tag == "aside" and _NOTE.search(classes)):
        return named
    return _ROLES.get(element.attr("role") or "") or _TAGS.get(tag)


@lru_cache(maxsize=4096)
def _named(name: str) -> Region | None:
    if len(name) > _LONGEST_NAME or _DESCRIPTIVE.search(name.lower().replace("_", "-")):
        return None
    words = " ".join(_WORD.findall(name)).lower()
    return next((region for region, pattern in _NAME_PATTERNS.items() if pattern.search(words)), None)


def _is_slug(name: str, element: Element) -> bool:
    """An id made from a heading, as in `#related-work`, names a topic of the article and no region."""
    heading = (
        element
        if element.tag in _HEADINGS
        else next((child for child in element.children if isinstance(child, Element)), element)
    )
    if heading.tag not in _HEADINGS or name.lower() == "comments":
        return False
    return _WORD.findall(name.lower()) == _WORD.findall(heading.text.lower())


def _is_hidden(element: Element) -> bool:
    if element.attr("class") in ("hidden", "hide", "d-none"):
        return True
    return element.attr("hidden") is not None or bool(_HIDING_STYLE.search(element.attr("style") or ""))

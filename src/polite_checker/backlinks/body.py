"""Finding an article's body: by the user's selector, or where the page's own markup leaves no doubt."""

import re
from collections import Counter
from collections.abc import Mapping

from msgspec import Struct
from turbohtml import Document, Element

from polite_checker.backlinks.outline import Box
from polite_checker.model.backlinks import Cause, Region

_BODY_NAME = re.compile(
    r"(?:^|[ _-])(?:(?:article|post|entry|story|blog|news)[_-]{0,2}(?:body|content|text)"
    r"|markdown-body|mw-parser-output|gh-content|e-content)(?: |$|__)",
    re.IGNORECASE,
)
_ARTICLE = "article, [role=article]"
_MAIN = "main, [role=main]"
_LEAST_SHARE = 0.6  # of the page's text, less its comments, menus and so on
_LEAST_SHARE_WITH_HEADLINE = 0.3
_LEAST_MAIN = 500  # bytes: <main> is on every kind of page, so only running text makes it an article


class Failed(Struct, frozen=True):
    cause: Cause
    detail: str


def clear_wrappers(document: Document, boxes: Mapping[Element, Box]) -> None:
    """Whatever its name, an element around the page's main content is no sidebar, advert or hidden extra."""
    half = next(iter(boxes.values())).weight / 2
    headlines = [boxes[each] for each in document.select("h1")[:2] if each in boxes]
    named = [box for box in boxes.values() if box.weight > half and is_named_body(box)]
    for landmark in (*headlines, *named[-1:]):
        # A long comment or teaser may be marked up like an article, but lacks the page's first headline.
        kept = () if landmark in headlines[:1] else (Region.HIDDEN, Region.COMMENTS, Region.RELATED)
        for box in landmark.lineage():
            if box.weight > half and box.region not in kept:
                box.region = None
    for main in document.select(_MAIN)[:1]:
        for box in boxes[main].lineage() if main in boxes else ():
            box.region = box.region if box.region is Region.HIDDEN else None


def selected(document: Document, boxes: Mapping[Element, Box], selector: str) -> Box | Failed:
    matches: list[Box] = []
    for element in document.select(selector):
        box = boxes.get(element) or (next(iter(boxes.values())) if element.tag == "html" else None)
        if box and not (matches and matches[-1].holds(box)):
            matches.append(box)
    if len(matches) > 1:
        weights = _weights(boxes)
        matches = [box for box in matches if box in weights] or matches
    if len(matches) == 1:
        return matches[0]
    count = f"{len(matches)} elements, not one" if matches else "nothing"
    return Failed(Cause.SELECTOR_FAILED, f"the selector {selector} matches {count}")


def identified(document: Document, boxes: Mapping[Element, Box]) -> Box | Failed:
    """The innermost element that is marked as an article and holds most of the page's own text."""
    weights = _weights(boxes)
    page = weights[next(iter(boxes.values()))]
    articles, mains, headlines = (
        [box for element in document.select(selector) if (box := boxes.get(element))]
        for selector in (_ARTICLE, _MAIN, "h1")
    )
    articles = [box for box in articles if box in weights]
    titled = [box for box in articles if any(map(box.holds, headlines[:3]))]
    # An article inside the one with the headline is a comment on it, or a teaser for another.
    scope = titled[-1] if titled and all(box.holds(titled[-1]) for box in titled) else None
    others = {box for box in articles if scope and not box.holds(scope)}
    if not titled:  # of several articles alike, as in a forum's thread, the longest is no more the page's own
        kinds = Counter((box.parent, box.element.attr("class")) for box in articles)
        others = {box for box in articles if kinds[box.parent, box.element.attr("class")] > 1}
    marked = [box for box, weight in weights.items() if weight >= _LEAST_SHARE * page and is_named_body(box)]
    marked += [box for box in articles if weights[box] >= _LEAST_SHARE * page]
    marked = [box for box in marked if others.isdisjoint(box.lineage())]
    if scope and weights[scope] >= _LEAST_SHARE_WITH_HEADLINE * page:
        marked.append(scope)
    if not marked and len(articles) < 2:
        marked = [box for box in mains if weights.get(box, 0) >= max(_LEAST_MAIN, _LEAST_SHARE * page)]
    innermost = max(marked, key=lambda box: box.start, default=None)
    if innermost and all(box.holds(innermost) for box in marked):
        return innermost
    return Failed(Cause.BODY_NOT_IDENTIFIED, "no one element is marked as the article; give a selector")


def describe(box: Box) -> str:
    """Such as `div.entry-content`."""
    element = box.element
    names = [f"#{name}" for name in [element.attr("id")] if name]
    names += [f".{name}" for name in (element.attr("class") or "").split()[:2]]
    return (element.tag + "".join(names))[:100]


def is_named_body(box: Box) -> bool:
    element = box.element
    names = f"{element.attr('class') or ''} {element.attr('id') or ''}"
    return bool(box.parent) and (
        "articleBody" in (element.attr("itemprop") or "") or bool(_BODY_NAME.search(names))
    )


def _weights(boxes: Mapping[Element, Box]) -> dict[Box, float]:
    """The text in each element that stands in no region, less the regions inside it."""
    weights: dict[Box, float] = {}
    for box in boxes.values():
        if not box.parent or (box.parent in weights and not box.region):
            weights[box] = box.own_weight
    for box in reversed(weights):
        if box.parent:
            weights[box.parent] += weights[box]
    return weights

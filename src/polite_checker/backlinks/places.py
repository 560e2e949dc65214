"""Where each link stands: in the body, surely outside it, or where the markup does not tell."""

from collections.abc import Iterable, Iterator, Mapping
from enum import IntEnum
from itertools import takewhile
from typing import NamedTuple

from turbohtml import Element

from polite_checker.backlinks.body import is_named_body
from polite_checker.backlinks.outline import Box
from polite_checker.model.backlinks import Region
from polite_checker.model.page import AMPLE_PROSE, SHORTEST_PROSE

BODY = "body"
_ELSEWHERE = "the rest of the page"
_LABEL_REACH = 3  # blocks
_LONGEST_TEASER = 500  # bytes of running text
_WRITING = frozenset({"p", "li", "dd", "dt", "td", "th", "blockquote", "figure", "figcaption", "pre", "map"})


class _Firmness(IntEnum):
    """How surely an element is no part of the article."""

    NONE = 0
    BESIDE = 1  # an author may well write in an aside
    INFERRED = 2
    NAMED = 3


class Place(NamedTuple):
    name: str
    certain: bool = True


def placed_links(boxes: Mapping[Element, Box], body: Box, *, chosen: bool) -> Iterator[tuple[Element, Place]]:
    """`chosen` says that the user's selector, and no guess of ours, drew the body's edge."""
    around = set(body.lineage())
    parts = _parts_of_article(boxes.values(), body)
    last_prose = next((box.start for box in reversed(list(boxes.values())) if _is_own_prose(box, body)), 0)
    all_authored = chosen or is_named_body(body)  # a whole <article> or <main> also holds the site's teasers
    fences: dict[Box | None, Box | None] = {}  # for each element, the one that sets it apart from the body
    for box in boxes.values():
        fence = fences.get(box.parent)
        if box not in around and _firmness(box) > (_firmness(fence) if fence else 0):
            fence = box
        fences[box] = fence
        if box.element.tag not in ("a", "area") or box.element.attr("href") is None:
            continue
        if fence or not body.holds(box):
            apart = (chosen and not body.holds(box)) or _is_apart(box, fence, body, parts)
            if fence and fence.region is Region.COMMENTS and fence.label_distance is not None:
                apart &= not body.start < box.start < last_prose  # comments come last, so this is a topic
            yield box.element, Place(str((fence and fence.region) or _ELSEWHERE), apart)
        elif all_authored or _is_writing(box.block, body):
            yield box.element, Place(BODY)
        else:
            yield box.element, Place("a card or button", certain=False)


def _parts_of_article(boxes: Iterable[Box], body: Box) -> list[Box]:
    """The article around the body, and any piece like the body that an advert has split off."""
    article = next((box for box in body.lineage() if box.element.tag == "article"), body)
    name = body.element.attr("class") if is_named_body(body) else None
    return [article, *(box for box in boxes if name and box.element.attr("class") == name)]


def _is_own_prose(box: Box, body: Box) -> bool:
    if box.text < SHORTEST_PROSE or not body.holds(box):
        return False
    return not any(each.region for each in takewhile(lambda each: each is not body, box.lineage()))


def _is_writing(block: Box, body: Box) -> bool:
    """Whether a block is of the kind that authors write, unlike a box that holds nothing but a link."""
    if block.text or block is body or block.element.tag in _WRITING:
        return True
    is_heading = block.element.tag in ("h2", "h3", "h4")
    return is_heading and block.parent is not None and 2 * block.parent.weight >= body.weight


def _firmness(box: Box) -> _Firmness:
    if box.region is None:
        return _Firmness.BESIDE if box.element.tag == "article" else _Firmness.NONE
    if box.region in (Region.MARGIN, Region.SIDEBAR):
        return _Firmness.BESIDE
    inferred = box.label_distance is not None or box.region is Region.HIDDEN
    return _Firmness.INFERRED if inferred else _Firmness.NAMED


def _is_apart(link: Box, fence: Box | None, body: Box, parts: list[Box]) -> bool:
    """Whether a link that is not in the body is surely no part of the article."""
    in_prose, in_article = link.block.text >= SHORTEST_PROSE, any(part.holds(link) for part in parts)
    if fence is None:
        return not (in_prose or in_article)
    block = fence.block
    if (
        block is not fence
        and body.holds(fence)
        and (block.text or (fence is link and block.element.tag in _WRITING))
    ):
        return False  # only a few words of one of the body's paragraphs are so marked
    if fence.region is Region.COMMENTS and fence.label_distance is None:
        return True
    if fence.weight > max(AMPLE_PROSE, body.weight / 2):
        return False  # so much text may be the article itself, under a misleading name
    is_section = body.holds(fence) and fence.weight > _LONGEST_TEASER and fence.region is not Region.ADVERT
    if is_section and in_prose and link.block.element.tag == "p":
        return False  # or one of its sections
    if not in_article or _firmness(fence) is _Firmness.NAMED:
        return True
    if fence.region is Region.FURTHER_READING or fence.element.tag == "header":
        return False  # authors write these too
    if fence.region is Region.HIDDEN or (fence.label_distance or 0) > _LABEL_REACH:
        return False  # a script may unfold it, or the article may have resumed
    # "Advertisement" often stands between two paragraphs, above a slot that only scripts fill.
    return not (in_prose or (fence.region is Region.ADVERT and fence.label_distance and link.block.text))

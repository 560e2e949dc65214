"""A fetched HTML body, boiled down to a Page."""

import turbohtml
from turbohtml import Document

from polite_checker.extract.page_anchors import anchors_headings, anchors_of, loose_anchors_of
from polite_checker.extract.page_content import LINE_LIMIT, main_content, squeezed
from polite_checker.model.page import AMPLE_PROSE, Page

_SCRIPTS = "script:not([type*=json i])"
_MARKED = "script, iframe, frame, form, link, img, meta[http-equiv], [id], [data-adblockkey]"
_MARKS = ("id", "src", "action", "content", "data-adblockkey")
_MARKED_LIMIT = 300
_MARK_LIMIT = 200
_SCRIPT_LIMIT = 1000
_MARKUP_LIMIT = 8000


def read_page(body: bytes, charset: str | None, *, whole: bool) -> Page:
    """Any bytes give a page; `charset` is the label from Content-Type."""
    document = _parse(body, charset)
    content = main_content(document)
    thin = content.prose < AMPLE_PROSE
    scripted = document.select_one(_SCRIPTS) is not None
    anchors = anchors_of(document)
    title = document.select_one("title:not(svg *)")
    return Page(
        title=squeezed(title.text, LINE_LIMIT) if title else "",
        heading=content.heading,
        text=content.text,
        anchors=anchors,
        whole=whole,
        headings=tuple(content.headings),
        prose=content.prose,
        size=content.size,
        markup=_markup(document) if thin else "",
        refresh=document.meta_refresh(),
        scripted=scripted,
        has_password_field=content.has_password_field,
        has_media=content.has_media,
        anchors_headings=scripted and anchors_headings(document, anchors),
        loose_anchors=loose_anchors_of(document, anchors) if scripted else frozenset(),
    )


def _parse(body: bytes, charset: str | None) -> Document:
    try:
        return turbohtml.parse(body, encoding=charset, positions=False)
    except (LookupError, ValueError):  # browsers ignore a label that they do not know
        return turbohtml.parse(body, positions=False)


def _markup(document: Document) -> str:
    """Where vendors leave their marks. Prose and links are left out: a page may well discuss a vendor."""
    attributes, scripts = [], []
    for element in document.select(_MARKED)[:_MARKED_LIMIT]:
        attributes += [f"{name}={value[:_MARK_LIMIT]}" for name in _MARKS if (value := element.attr(name))]
        if element.tag == "script" and "json" not in (element.attr("type") or ""):
            scripts.append(squeezed(element.text, _SCRIPT_LIMIT))
    return "\n".join("\n".join(part)[: _MARKUP_LIMIT // 2] for part in (attributes, scripts)).lower()

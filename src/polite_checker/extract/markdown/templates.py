"""Template tags that stand for a link's destination: Jekyll's Liquid and Hugo's shortcodes."""

import re

from msgspec.structs import replace

from polite_checker.extract.document import Written
from polite_checker.extract.markdown.draft import Draft, blanked

_NAMED = "source:"  # carries a name through the parser, which keeps only the destination
_REF = re.compile(r"""\{\{[<%]\s*+(?:rel)?ref\s++(?:path=)?["`]?([^\s"`<>%]++)["`]?\s*+[>%]\}\}""")
_SHORTCODE = re.compile(r"\{\{[<%]\s*+([\w][\w/.-]*+)")
_HUGO_CODE = re.compile(
    r"\{\{[<%]\s*+(highlight|code(?:-toggle)?|mermaid)\s(?![^{}]*/[>%]\}\})"
    r"(?:[^{]++|\{(?!\{[<%]\s*+/?\1\s))*+\{\{[<%]\s*+/\1\s*+[>%]\}\}"
)
_LIQUID_CODE = re.compile(r"\{%-?\s*+(highlight|comment)\b.*?(?:\{%-?\s*+end\1\s*+-?%\}|\Z)", re.DOTALL)
_SITE_ROOT = r"(?:\{\{-?\s*+site\.(?:baseurl|url|github\.url)\s*+-?\}\})"
_LIQUID_LINK = re.compile(
    rf"{_SITE_ROOT}*+/?\{{%-?\s*+(?:link|post_url)\s++(?P<name>[^\s{{}}%]++)\s*+-?%\}}"
    r"""|\{\{-?\s*+["'](?P<path>[^\s"']*+)["']\s*+\|\s*+"""
    r"(?:(?:relative|absolute)_url|prepend:\s*+site\.baseurl)\s*+-?\}\}"
    rf"|{_SITE_ROOT}++/?"
)
_RAW = re.compile(r"(\{%-?\s*+raw\s*+-?%\}.*?(?:\{%-?\s*+endraw\s*+-?%\}|\Z))", re.DOTALL)
_TEMPLATE_TAG = re.compile(r"\{[{%]")


def expand_shortcodes(draft: Draft) -> None:
    text = _HUGO_CODE.sub(lambda code: blanked(code[0], " "), draft.text)
    draft.rewrite(_REF.sub(lambda ref: _in_place_of(ref, _NAMED + ref[1]), text))


def find_shortcodes(draft: Draft) -> None:
    draft.includes += (shortcode[1] for shortcode in draft.outside_code(_SHORTCODE))


def expand_liquid(draft: Draft) -> None:
    def destination(tag: re.Match[str]) -> str:
        path = tag["path"] or ""
        rooted = path if "://" in path else "/" + path.lstrip("/")
        return _in_place_of(tag, _NAMED + tag["name"] if tag["name"] else rooted)

    parts = _RAW.split(_LIQUID_CODE.sub(lambda code: blanked(code[0], " "), draft.text))
    parts[::2] = (_LIQUID_LINK.sub(destination, part) for part in parts[::2])
    draft.rewrite("".join(parts))


def mark_named_sources(draft: Draft) -> None:
    draft.uses = [
        replace(use, href=href.removeprefix(_NAMED), written=Written.DOCNAME)
        if (href := use.href.strip()).startswith(_NAMED)
        else use
        for use in draft.uses
    ]


def find_templated_headings(draft: Draft) -> None:
    draft.generated |= any(_TEMPLATE_TAG.search(heading.text) for heading in draft.headings)


def _in_place_of(tag: re.Match[str], destination: str) -> str:
    """Padded on the left, where a destination may have white space, so that later columns hold."""
    return tag[0] if "\n" in tag[0] else destination.rjust(len(tag[0]))

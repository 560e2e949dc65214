"""Template tags that stand for a link's destination: Jekyll's Liquid and Hugo's shortcodes."""

import re

from msgspec.structs import replace

from polite_checker.extract.document import Written
from polite_checker.extract.markdown.draft import DISGUISE, Draft, blanked

_NAMED = "source:"  # carries a name through the parser, which keeps only the destination
_REF = re.compile(
    r"""\{\{[<%]\s*+(?:rel)?ref\s++(?:path=)?(?:["`]([^\n"`<>%]++)["`]|([^\s"`<>%]++))\s*+[>%]\}\}"""
)
_SHORTCODE = re.compile(r"""\{\{[<%]\s*+(\w[\w/.-]*+)(?: ++(?:\w++=)?["`]?([\w/.-]++))?""")
_HUGO_CODE = re.compile(
    r"\{\{[<%]\s*+(highlight|code(?:-toggle)?|mermaid)\s(?![^{}]*/[>%]\}\})"
    r"(?:[^{]++|\{(?!\{[<%]\s*+/?\1\s))*+\{\{[<%]\s*+/\1\s*+[>%]\}\}"
)
_SITE_ROOT = r"(?:\{\{-?\s*+site\.(?:baseurl|url|github\.url)\s*+-?\}\})"
_LIQUID_LINK = (
    rf"{_SITE_ROOT}{{0,2}}+/?\{{%-?\s*+(?:link|post_url)\s++(?P<name>[^\s{{}}%]++)\s*+-?%\}}"
    r"""|\{\{-?\s*+["'](?P<path>[^\s"']*+)["']\s*+\|\s*+"""
    r"(?:(?:relative|absolute)_url|prepend:\s*+site\.baseurl)\s*+-?\}\}"
    rf"|{_SITE_ROOT}{{1,2}}+/?"
)
_LIQUID = re.compile(
    rf"\{{%-?\s*+(?P<block>raw|highlight|comment)\b.*?(?:(?P<end>\{{%-?\s*+end(?P=block)\s*+-?%\}})|\Z)|{_LIQUID_LINK}",
    re.DOTALL,
)
_RAW_BEFORE_FENCE = re.compile(r"^\{%-?[ ]*+(?:end)?raw[ ]*+-?%\}(?=```|~~~)", re.MULTILINE)
_TEMPLATE_TAG = re.compile(r"\{[{%]")


def expand_shortcodes(draft: Draft) -> None:
    text = _HUGO_CODE.sub(lambda code: blanked(code[0], " "), draft.text)
    draft.rewrite(_REF.sub(lambda ref: _in_place_of(ref, _NAMED + (ref[1] or ref[2])), text))


def find_shortcodes(draft: Draft) -> None:
    """Each is noted as its name, a space and its first argument."""
    draft.includes += (f"{shortcode[1]} {shortcode[2] or ''}" for shortcode in draft.outside_code(_SHORTCODE))


def expand_liquid(draft: Draft) -> None:
    def expanded(tag: re.Match[str]) -> str:
        if tag["block"]:
            return blanked(tag[0], " ") if tag["end"] and tag["block"] != "raw" else tag[0]
        path = tag["path"] or ""
        rooted = path if "://" in path else "/" + path.lstrip("/")
        return _in_place_of(tag, _NAMED + tag["name"] if tag["name"] else rooted)

    draft.rewrite(_RAW_BEFORE_FENCE.sub("", _LIQUID.sub(expanded, draft.text)))


def mark_named_sources(draft: Draft) -> None:
    draft.uses = [
        replace(use, href=href.removeprefix(_NAMED), written=Written.DOCNAME)
        if (href := use.href.strip()).startswith(_NAMED)
        else use
        for use in draft.uses
    ]


def find_templated_headings(draft: Draft) -> None:
    draft.generated |= any(_TEMPLATE_TAG.search(heading.text()) for heading in draft.headings)


def _in_place_of(tag: re.Match[str], destination: str) -> str:
    """Padded on the left, where a destination may have white space, so that later columns hold."""
    return tag[0] if "\n" in tag[0] else destination.translate(DISGUISE).rjust(len(tag[0]))

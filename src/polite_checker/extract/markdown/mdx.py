"""What MDX adds besides tags: imports, exports, and comments and strings in braces."""

import re

from polite_checker.extract.ignore_comments import MARKER
from polite_checker.extract.markdown.draft import Draft, blanked
from polite_checker.extract.markdown.fences import blank_fences, is_mdx_block
from polite_checker.extract.markdown.tags import CODE_SPAN

_SCRIPT = re.compile(
    rf"{CODE_SPAN}|(?P<comment>\{{/\*(?!\s*+(?:#|{MARKER})).*?(?:\*/\}}|\Z))"
    r"""|(?P<string>(?<![^\s>])\{\s*+(?:`(?:[^`\\]|\\.)*+`|"[^"\n]*+"|'[^'\n]*+')\s*+\})"""
    r"""|(?P<module>^(?:import\s(?=[{*"']|\w++(?:,|\s++from\b))|export\s(?=const|default|function|let|\{))"""
    r".*?(?:\n[ \t]*+\n|\Z))",
    re.DOTALL | re.MULTILINE,
)
_LINK_OR_LINE_END = re.compile(r"\]\(|://|\n")  # other strings stay, as they may be part of a heading
_PARTIAL = re.compile(r"""from\s++["']([^"'\n]+?\.mdx?)["']""")


def blank_code(draft: Draft) -> None:
    blank_fences(draft, is_mdx_block)


def blank_script(draft: Draft) -> None:
    def blank(found: re.Match[str]) -> str:
        if found["module"]:
            draft.includes += _PARTIAL.findall(found[0])
        is_prose = found["ticks"] or (found["string"] and not _LINK_OR_LINE_END.search(found[0]))
        return found[0] if is_prose else blanked(found[0], " ")

    draft.rewrite(_SCRIPT.sub(blank, draft.text))

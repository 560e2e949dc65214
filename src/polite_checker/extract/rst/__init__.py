"""reStructuredText, with Sphinx's additions.

Links: inline, named and anonymous targets, also when wrapped over lines; bare URLs; images, figures and their
`:target:`; `include`, `literalinclude` and `:download:`; the roles of `sphinx_conf`; raw HTML; and `:doc:`
and toctree entries, as document names. Substitutions, tables and the content of directives are read too.

Not links: literals, literal and code blocks, doctests, comments, a local target that nothing refers to, and
what only a build can resolve, such as `:ref:`, intersphinx names and toctree globs.

Anchors: the ids that docutils gives to sections, labels, inline targets and `:name:` options, and
those that GitHub gives to sections.

A comment such as `.. polite-checker: ignore` works as `ignore_comments` describes.
"""

from collections.abc import Mapping

from polite_checker.extract import slugs
from polite_checker.extract.document import Document
from polite_checker.extract.ignore_comments import commands_in, with_ignores
from polite_checker.extract.rst.blocks import read_blocks
from polite_checker.extract.rst.findings import Findings
from polite_checker.extract.rst.lines import split_lines
from polite_checker.extract.rst.references import plain_name, referenced_names


def read_rst(text: str, roles: Mapping[str, str] = {}) -> Document:
    text = text.removeprefix("\ufeff")
    findings = _scan(text, roles)
    referenced = referenced_names(text) if findings.local_targets else set()
    for name, destination, place in findings.local_targets:
        if plain_name(name) in referenced:
            findings.add_uri(destination, place)
    uses = sorted(findings.uses, key=lambda use: (use.line, use.column))
    document = Document(
        tuple(uses),
        frozenset(findings.anchors).union(slugs.SlugRule(slugs.github).ids(findings.titles)),
        includes=tuple(dict.fromkeys(findings.includes)),
        generated=findings.generated,
    )
    # One that only stands in a code sample is no comment.
    return with_ignores(
        document, (found for found in commands_in(text) if found.line in findings.comment_lines)
    )


def fixed_width_lines(text: str) -> set[int]:
    """The lines of drawn tables and underlined titles, which break when a line grows or shrinks."""
    return _scan(text.removeprefix("\ufeff"), {}).fixed_width_lines


def _scan(text: str, roles: Mapping[str, str]) -> Findings:
    findings = Findings(roles)
    read_blocks(split_lines(text), findings)
    return findings

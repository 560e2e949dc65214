"""reStructuredText, with Sphinx's additions."""

from collections.abc import Mapping

from polite_checker.extract.document import Document
from polite_checker.extract.rst.blocks import read_blocks
from polite_checker.extract.rst.findings import Findings
from polite_checker.extract.rst.lines import split_lines


def read_rst(text: str, roles: Mapping[str, str] = {}) -> Document:
    findings = Findings(roles)
    read_blocks(split_lines(text.removeprefix("\ufeff")), findings)
    uses = sorted(findings.uses, key=lambda use: (use.line, use.column))
    return Document(tuple(uses), frozenset(findings.anchors))

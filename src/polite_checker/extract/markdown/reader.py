"""Markdown text to a Document."""

import re
from collections.abc import Iterator

from polite_checker.extract.document import Document
from polite_checker.extract.front_matter import find_front_matter
from polite_checker.extract.ignore_comments import COMMAND, MARKER, Command, with_ignores
from polite_checker.extract.markdown.commonmark import parse
from polite_checker.extract.markdown.dialect import Dialect
from polite_checker.extract.markdown.dialects import GITHUB
from polite_checker.extract.markdown.draft import FILLER, Draft, blanked
from polite_checker.extract.positions import Positions

_ATTRIBUTE_ID = re.compile(
    r"""\{(?:/\*|:)?(?:[^{}\n]{0,200}?[ \t])??(?:\\?#|id=["']?)(?P<id>[^\s{}"'*]{1,200}+)[^{}\n]{0,200}+\}"""
)
_HEADING_ATTRIBUTES = re.compile(r"\{(?:/\*|:)?\s?(?:[#.]|[\w-]++=)[^{}]*+\}$|\{:[^{}]*+\}$")


def read_markdown(text: str, dialect: Dialect = GITHUB) -> Document:
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    draft = Draft(text)
    if front_matter := find_front_matter(text):
        draft.rewrite(blanked(front_matter[0], " ") + text[front_matter.end() :])
    for step in dialect.before:
        step(draft)
    parse(draft, dialect)
    for step in dialect.after:
        step(draft)
    draft.anchors.update(match["id"] for match in draft.outside_code(_ATTRIBUTE_ID))
    _add_heading_ids(draft, dialect)
    document = Document(
        tuple(sorted(draft.uses, key=lambda use: (use.line, use.column))),
        frozenset(draft.anchors),
        notes=tuple(draft.notes) if dialect.own_definitions and not draft.includes else (),
        includes=tuple(dict.fromkeys(draft.includes)),
        generated=draft.generated,
    )
    return with_ignores(document, _commands(draft)) if MARKER in text else document


def _add_heading_ids(draft: Draft, dialect: Dialect) -> None:
    for rule in dialect.slugs:
        texts = [
            (heading.typeset if rule.typeset else heading.text).replace(FILLER, "")
            for heading in draft.headings
        ]
        if dialect.heading_ids:
            texts = [text for text in texts if not (text.endswith("}") and _ATTRIBUTE_ID.search(text))]
        else:
            draft.anchors.update(rule.ids(texts))
        draft.anchors.update(rule.ids(_HEADING_ATTRIBUTES.sub("", text).strip() for text in texts))


def _commands(draft: Draft) -> Iterator[Command]:
    positions = Positions(draft.text)
    for comment in draft.outside_code(COMMAND):
        if not comment[0].lstrip().startswith("#"):  # here that is a heading
            yield Command.found(comment, positions)

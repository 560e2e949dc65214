"""What an HTML page holds, boiled down to what judgement needs."""

from msgspec import Struct


class Page(Struct, frozen=True):
    title: str = ""
    heading: str = ""
    text: str = ""  # the start of the visible main content
    anchors: frozenset[str] = frozenset()
    whole: bool = True  # False when the body was cut short

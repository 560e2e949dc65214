"""What an HTML page holds, boiled down to what judgement needs."""

from msgspec import Struct

# With this much prose a page is evidently more than a notice, a wall or a placeholder.
AMPLE_PROSE = 1500
SHORTEST_PROSE = 50  # shorter blocks are labels, buttons and dates


class Page(Struct, frozen=True):
    """Amounts of text are in UTF-8 bytes, which compare across scripts better than characters do."""

    title: str = ""
    heading: str = ""
    text: str = ""  # the start of the visible main content: a line per block, `code` marked, no link lists
    headings: tuple[str, ...] = ()  # of a thin page only: the first few in its main content
    buttons: tuple[str, ...] = ()  # likewise
    anchors: frozenset[str] = frozenset()
    whole: bool = True  # False when the body was cut short
    prose: int = 0  # running text in the main content; counting stops soon after AMPLE_PROSE
    size: int = 0  # the same, with links, labels and other scraps
    markup: str = ""  # of a thin page only: its scripts, ids and embedded addresses, in lower case
    refresh: tuple[float, str] | None = None  # delay in seconds, and href
    scripted: bool = False
    has_password_field: bool = False
    was_hidden: bool = False  # its only content is what a script may or may not show
    framed: bool = False  # a frameset
    blank: bool = False  # no text, link, picture or control anywhere
    anchors_headings: bool = False  # its headings come with anchors in the HTML
    loose_anchors: frozenset[str] = frozenset()  # linked to by the page itself, yet not in its HTML

    @property
    def thin(self) -> bool:
        return self.prose < AMPLE_PROSE

    @property
    def lines(self) -> list[str]:
        return self.text.split("\n")

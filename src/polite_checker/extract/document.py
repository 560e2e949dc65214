"""What a document links to, and which anchors it offers."""

from enum import Enum, auto

from msgspec import Struct


class Written(Enum):
    """How a link was written, where that changes what it means."""

    MARKUP = auto()  # in the format's own link syntax
    HTML = auto()  # in an HTML attribute
    BARE = auto()  # a URL in prose
    LISTED = auto()  # an entry of a URL list, which is always checked
    DOCNAME = auto()  # names a source for the generator to look up, as Sphinx's :doc: and Hugo's ref do


class Use(Struct, frozen=True, gc=False, array_like=True):
    href: str  # with the format's own escapes undone, and percent-escapes kept
    line: int
    column: int
    written: Written = Written.MARKUP
    ignored: bool = False  # an inline comment says so
    unused: bool = False  # a reference definition that nothing refers to


class Note(Struct, frozen=True):
    """Something to warn about that is no link's verdict."""

    message: str
    line: int = 0
    column: int = 0


class Document(Struct, frozen=True):
    uses: tuple[Use, ...] = ()
    anchors: frozenset[str] = frozenset()  # explicit ids
    base: str | None = None  # from <base href>
    notes: tuple[Note, ...] = ()
    canonical: str | None = None  # the address that an HTML page gives for itself
    includes: tuple[str, ...] = ()  # files or templates that the generator brings in, as written
    generated: bool = False  # a template or plugin writes part of it, and may add anchors


class UnreadableError(ValueError):
    """The content is not in the format that its name promises. The message names the cause, not the file."""

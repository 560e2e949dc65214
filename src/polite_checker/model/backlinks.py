"""Whether an article still links to a target, and the evidence for saying so."""

from collections import Counter
from collections.abc import Collection
from datetime import datetime
from enum import StrEnum

from msgspec import Struct

from polite_checker.model.report import Remark


class State(StrEnum):
    """In the order that reports list them, the most pressing last."""

    VERIFIED = "verified"
    UNKNOWN = "unknown"
    MISSING_OBSERVED = "missing-observed"
    REMOVAL_SUSPECTED = "removal-suspected"
    LINK_NOT_FOUND = "link-not-found"


class Cause(StrEnum):
    """The reasons that come from reading an article. A page that cannot be read has a link's Reason."""

    IN_BODY = "in-body"

    NOT_IN_BODY = "not-in-body"
    OUTSIDE_BODY = "outside-body"
    SIMILAR_LINK = "similar-link"
    REDIRECT_WRAPPER = "redirect-wrapper"

    NOT_HTML = "not-html"
    CUT_SHORT = "cut-short"
    SCRIPT_RENDERED = "script-rendered"
    EMPTY_BODY = "empty-body"
    BODY_NOT_IDENTIFIED = "body-not-identified"
    SELECTOR_FAILED = "selector-failed"
    MARKER_FAILED = "marker-failed"
    PAYWALL = "paywall"
    REDIRECTED = "redirected"
    MORE_PAGES = "more-pages"
    PLACE_UNCERTAIN = "place-uncertain"


class UrlPart(StrEnum):
    """The ways in which two URLs may differ and still name one page."""

    SCHEME = "scheme"
    WWW = "www"
    SLASH = "slash"
    QUERY = "query"
    FRAGMENT = "fragment"


class Region(StrEnum):
    """The parts of a page that are not its article."""

    COMMENTS = "comments"
    RELATED = "related links"
    FURTHER_READING = "a closing section"  # which the author may have written, or the site
    ADVERT = "advert"
    NAVIGATION = "navigation"
    SIDEBAR = "sidebar"
    HIDDEN = "hidden markup"
    MARGIN = "margin"  # a header, footer, aside or author's box


class Claim(Struct, frozen=True):
    """One row of the sheet: this page should link to that target."""

    page: str
    target: str
    line: int = 0
    selector: str | None = None
    marker: str | None = None
    ignored: frozenset[UrlPart] = frozenset()


class Sighting(Struct, frozen=True):
    """A link on the page that leads to the target, or nearly does. Its text is untrusted."""

    url: str
    text: str
    rel: tuple[str, ...]
    place: str  # "body", or where else it stands, such as "comments"
    differs: tuple[UrlPart, ...] = ()  # from the target, whether or not that matters
    wrapper: bool = False  # it leads elsewhere, and only carries the target


class Evidence(Struct, frozen=True, kw_only=True):
    """One attempt at one claim. None means that the question was never reached."""

    state: State
    reason: str  # a Cause or a Reason
    detail: str  # untrusted text
    checked_at: datetime | None = None
    final_url: str | None = None
    transport: str | None = None  # "answered", or a Failure
    status: int | None = None
    body_found: bool | None = None
    body: str | None = None  # the element that was taken for the article's body
    marker_found: bool | None = None
    link_found: bool | None = None
    link: Sighting | None = None  # the one that verified the claim
    near_misses: tuple[Sighting, ...] = ()


class BacklinkMemory(Struct, frozen=True):
    latest: Evidence
    last_verified: Evidence | None = None
    missing_since: datetime | None = None  # the first 404 or 410 since the page was last seen


class Backlink(Struct, frozen=True):
    page: str  # as requested, password masked
    target: str
    line: int
    latest: Evidence
    last_verified: Evidence | None = None
    missing_since: datetime | None = None

    @property
    def state(self) -> State:
        return self.latest.state


class BacklinkReport(Struct, frozen=True):
    sheet: str
    backlinks: tuple[Backlink, ...]  # in the sheet's order
    warnings: tuple[Remark, ...] = ()
    interrupted: bool = False

    @property
    def summary(self) -> dict[State, int]:
        counts = Counter(backlink.state for backlink in self.backlinks)
        return {state: counts[state] for state in State}

    def fails_on(self, states: Collection[str]) -> bool:
        """A page that is suspected of removal was observed missing too."""
        failing = {*states, *([State.REMOVAL_SUSPECTED] if State.MISSING_OBSERVED in states else [])}
        return any(backlink.state in failing for backlink in self.backlinks)

"""The verdict on a local target and a fragment."""

from collections.abc import Callable

from msgspec import Struct

from polite_checker.config.patterns import exclusions
from polite_checker.config.schema import Config
from polite_checker.model.verdict import Reason, Verdict
from polite_checker.site import paths
from polite_checker.site.generators.site import Target
from polite_checker.site.ignore_rules import Gitignore
from polite_checker.site.library import Library
from polite_checker.site.suggestions import Suggestions
from polite_checker.verdict.fragments import anchor_names
from polite_checker.verdict.hrefs import resolve_href


class Settled(Struct, frozen=True, gc=False, cache_hash=True):
    url: str
    reason: Reason
    detail: str = ""
    suggestion: str | None = None


class ByFragment(dict[str, Settled]):
    """The verdicts on one target, each worked out when first asked for."""

    def __init__(self, url: str, present: frozenset[str], judge: Callable[[str], Settled]) -> None:
        self._url, self._present, self._judge = url, present, judge

    def __missing__(self, fragment: str) -> Settled:
        is_there = fragment and fragment in self._present
        settled = (
            Settled(f"{self._url}#{fragment}", Reason.FOUND) if is_there else self._judge(fragment.rstrip())
        )
        self[fragment] = settled
        return settled


class Verdicts:
    def __init__(self, library: Library, config: Config) -> None:
        self._library = library
        self._files = library.files
        self._excluded = exclusions(config.exclude) if config.exclude else None
        self._shown = paths.relative_to(".")
        self._in_project = paths.relative_to(paths.real(config.project))
        self._gitignore = Gitignore(library.files)
        self._suggestions = Suggestions(library.files, library.loaded)
        self._known: dict[Target, ByFragment] = {}

    def on(self, target: Target) -> ByFragment:
        if target not in self._known:
            page = target.path
            is_plain = target == Target(page) and not self._excluded and page in self._library.loaded
            present = self._library.loaded[page].anchors if is_plain else frozenset()
            judged = self._absent(target) if target.reason is Reason.MISSING_FILE else target
            self._known[target] = ByFragment(
                self._shown(page), present, lambda part: self._judge(judged, part)
            )
        return self._known[target]

    def _absent(self, target: Target) -> Target:
        path = target.path
        if any(folder in self._files.unlistable for folder in paths.lineage(path)):
            return Target(path, Reason.OUR_TROUBLE, "its folder cannot be read")
        if path in self._files.symlinks:
            return Target(path, Reason.MISSING_FILE, "a symlink to nothing")
        if self._files.is_file(f"{path}.gz"):
            return Target(path, Reason.MISSING_FILE, "only a compressed copy is there")
        if self._gitignore.awaits_build(path):
            return Target(path, Reason.NEEDS_BUILD, "git ignores it, so a build step may write it")
        return target

    def _judge(self, target: Target, fragment: str) -> Settled:
        page, tail = target.path, f"#{fragment}" if fragment else ""
        url = self._shown(page) + tail
        if self._excluded and (self._excluded(url) or self._excluded(self._in_project(page) + tail)):
            return Settled(url, Reason.EXCLUDED)
        if tail and isinstance(placeholder := resolve_href(tail), Verdict):
            return Settled(url, placeholder.reason)
        if target.reason is Reason.MISSING_FILE:
            close = None if target.detail else self._suggestions.file(page)
            return Settled(url, target.reason, target.detail, close and self._shown(close) + tail)
        names = anchor_names(fragment)
        if target.reason is not Reason.FOUND or not names:
            return Settled(url, target.reason, target.detail)
        if not target.has_anchors:
            return Settled(url, Reason.NEEDS_BUILD, "the page has no source that shows its anchors")
        return self._anchor(url, page, names)

    def _anchor(self, url: str, page: str, names: tuple[str, ...]) -> Settled:
        anchors = self._library.anchors(page)
        if anchors is None or not anchors.names.isdisjoint(names):
            return Settled(url, Reason.FOUND)
        site, name = self._library.sites.of(page), names[-1]
        if site.has_anchor(page, name, anchors.names):
            return Settled(url, Reason.FOUND)
        if anchors.unread:
            return Settled(url, Reason.ANCHOR_UNVERIFIABLE, f"the page was not read: {anchors.unread}")
        if not anchors.complete or site.may_add_anchor(page, name):
            return Settled(url, Reason.NEEDS_BUILD, "a template, plugin or script may add the anchor")
        close = self._suggestions.closest(name, anchors.names)
        return Settled(url, Reason.MISSING_ANCHOR, suggestion=close and f"{self._shown(page)}#{close}")

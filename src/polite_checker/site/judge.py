"""Each link of a document to a URL for the network, or to a verdict that the files can give."""

from collections.abc import Collection

from msgspec import Struct

from polite_checker.config.patterns import exclusions, remapped
from polite_checker.config.schema import Config
from polite_checker.extract.document import Use, Written
from polite_checker.model.urls import is_web_url, masked
from polite_checker.model.verdict import Reason, Verdict
from polite_checker.site import paths
from polite_checker.site.detection import Sites
from polite_checker.site.files import Files
from polite_checker.site.generators.built import BuiltSite
from polite_checker.site.generators.site import Setup, Site, Target
from polite_checker.site.library import Library
from polite_checker.site.suggestions import Suggestions
from polite_checker.verdict.fragments import anchor_names
from polite_checker.verdict.hrefs import resolve_href, split_local

_LONGEST_SHOWN = 60
_MISSES = (Reason.MISSING_FILE, Reason.MISSING_ANCHOR)


class Settled(Struct, frozen=True, gc=False):
    url: str
    reason: Reason
    detail: str = ""
    suggestion: str | None = None


class Judge:
    def __init__(
        self, files: Files, sites: Sites, library: Library, config: Config, read: Collection[str]
    ) -> None:
        self._files = files
        self._sites = sites
        self._library = library
        self._config = config
        self._excluded = exclusions(config.exclude)
        self._shown = paths.relative_to(".")
        self._in_project = paths.relative_to(paths.real(config.project))
        self._suggestions = Suggestions(files, read)
        self._targets: dict[tuple[str, str, str], Target] = {}
        self._settled: dict[tuple[Target, str], Settled] = {}
        self._included = {
            part
            for page in read
            for name in library.document(page).includes
            for part in sites.of(page).included(page, name) or ()
        }

    def outcome(self, source: str, site: Site, base: str | None, use: Use) -> Settled | str:
        """A string is a URL for the network."""
        href = use.href
        resolved = resolve_href(href, base if base and is_web_url(base) else None)
        if isinstance(resolved, Verdict):
            return Settled(_as_shown(href), Reason.IGNORED if use.ignored else resolved.reason)
        if resolved is not None:
            return (
                Settled(masked(resolved), Reason.IGNORED) if use.ignored else self._url(site, resolved, use)
            )
        path, fragment = split_local(href)
        if base and not path.startswith("/"):
            path = base[: base.rfind("/") + 1] + path if path else base
        target = self._locate(source, site, path, use.written) if path else Target(source)
        if is_web_url(target.path):
            url = target.path + (f"#{fragment}" if fragment else "")
            return Settled(url, Reason.IGNORED) if use.ignored else url
        settled = self._settle(target, fragment)
        if use.ignored:
            return Settled(settled.url, Reason.IGNORED)
        if self._config.exclude and self._excluded(href):
            return Settled(settled.url, Reason.EXCLUDED)
        if settled.reason in _MISSES and not href.startswith("/") and self.is_partial(source, site):
            return Settled(settled.url, Reason.NEEDS_BUILD, "the link is in a piece that other pages include")
        return settled

    def is_partial(self, source: str, site: Site) -> bool:
        return source in self._included or site.is_partial(source)

    def _locate(self, source: str, site: Site, path: str, written: Written) -> Target:
        key = (source, path, written.name)
        if key not in self._targets:
            self._targets[key] = site.locate(source, path, written)
        return self._targets[key]

    def _url(self, site: Site, url: str, use: Use) -> Settled | str:
        if self._config.remap and not is_web_url(place := remapped(url, self._config.remap)):
            target: Target | None = self._remapped(place)
        else:
            target = site.locate_url(url) if use.written is not Written.LISTED else None
        if target is None or self._excluded(url):
            return url
        return self._settle(target, url.partition("#")[2])

    def _remapped(self, place: str) -> Target:
        file = paths.absolute(self._config.project / split_local(place)[0])
        folder = paths.parent(file)
        served = BuiltSite(Setup(self._files, folder, root=folder, url="/")).page_at("/" + paths.name(file))
        stem = file.removesuffix(".html")
        source = self._files.first_file(f"{stem}.md", f"{stem}/index.md", f"{stem}/README.md")
        return served or (Target(source) if source else Target(file, Reason.MISSING_FILE))

    def _settle(self, target: Target, fragment: str) -> Settled:
        if (target, fragment) not in self._settled:
            self._settled[target, fragment] = self._judge(target, fragment)
        return self._settled[target, fragment]

    def _judge(self, target: Target, fragment: str) -> Settled:
        page, tail = target.path, f"#{fragment}" if fragment else ""
        url = self._shown(page) + tail
        if self._config.exclude and (self._excluded(url) or self._excluded(self._in_project(page) + tail)):
            return Settled(url, Reason.EXCLUDED)
        if target.reason is Reason.MISSING_FILE:
            return self._missing_file(target, url, tail)
        names = anchor_names(fragment)
        if target.reason is not Reason.FOUND or not names:
            return Settled(url, target.reason, target.detail)
        if not target.has_anchors:
            return Settled(url, Reason.NEEDS_BUILD, "the page has no source that shows its anchors")
        anchors = self._library.anchors(page)
        if anchors is None or not anchors.names.isdisjoint(names):
            return Settled(url, Reason.FOUND)
        site, name = self._sites.of(page), names[-1]
        if not anchors.names.isdisjoint(site.anchor_spellings(page, name)):
            return Settled(url, Reason.FOUND)
        if not anchors.complete or site.may_add_anchor(page, name):
            return Settled(url, Reason.NEEDS_BUILD, "a template, plugin or script may add the anchor")
        close = self._suggestions.closest(name, anchors.names)
        return Settled(url, Reason.MISSING_ANCHOR, suggestion=close and f"{self._shown(page)}#{close}")

    def _missing_file(self, target: Target, url: str, tail: str) -> Settled:
        if any(folder in self._files.unlistable for folder in paths.lineage(target.path)):
            return Settled(url, Reason.OUR_TROUBLE, "its folder cannot be read")
        if target.path in self._files.symlinks:
            return Settled(url, Reason.MISSING_FILE, "a symlink to nothing")
        close = self._suggestions.file(target.path)
        return Settled(url, Reason.MISSING_FILE, target.detail, close and self._shown(close) + tail)


def _as_shown(href: str) -> str:
    href = href.strip()
    is_long_data = href[:5].lower() == "data:" and len(href) > _LONGEST_SHOWN
    return href[:_LONGEST_SHOWN] + "…" if is_long_data else masked(href)

"""One tree of files, with its documents read and ready to be judged."""

from collections.abc import Iterable, Iterator

from polite_checker.config.schema import Config
from polite_checker.extract.document import Use
from polite_checker.site import paths
from polite_checker.site.detection import Sites
from polite_checker.site.files import Files
from polite_checker.site.judge import Judge, Settled
from polite_checker.site.library import Library
from polite_checker.verdict.hrefs import resolve_href

Outcome = Settled | str


class Reading:
    def __init__(self, files: Files, sites: Sites, library: Library, config: Config, read: list[str]) -> None:
        self.sites = sites
        self.library = library
        self._judge = Judge(files, sites, library, config, read)
        self._folder = ""
        self._known: dict[str, Outcome] = {}

    def outcomes(self, path: str, uses: Iterable[Use] | None = None) -> Iterator[tuple[Use, Outcome]]:
        site, document = self.sites.of(path), self.library.document(path)
        base = document.base
        if base and isinstance(url := resolve_href(base), str):
            base = url
        for use in document.uses if uses is None else uses:
            yield use, self._judge.outcome(path, site, base, use)

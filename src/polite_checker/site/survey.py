"""Inputs to links: local ones judged, remote ones gathered for the network."""

from collections.abc import Callable, Iterable, Sequence

from msgspec import Struct

from polite_checker.config.schema import Config
from polite_checker.extract.document import Document, UnreadableError, Use, Written
from polite_checker.model.errors import InputError
from polite_checker.model.report import DetectedSite, Link, Remark, Source
from polite_checker.model.verdict import Reason
from polite_checker.site import paths
from polite_checker.site.detection import Sites
from polite_checker.site.files import Files
from polite_checker.site.formats import format_of
from polite_checker.site.inputs import Inputs
from polite_checker.site.judge import Settled
from polite_checker.site.library import Library
from polite_checker.site.reading import Outcome, Reading


class Survey(Struct):
    remote: dict[str, list[Source]] = {}  # URL with fragment: where it stands
    listed: set[str] = set()  # remote URLs from a list, which are always checked
    settled: list[Link] = []  # local links, and those that are skipped or invalid
    warnings: list[Remark] = []
    hints: list[str] = []
    sites: list[DetectedSite] = []
    documents: list[str] = []


def survey(
    inputs: Sequence[str], config: Config, *, stdin: bytes | None = None, since: str | None = None
) -> Survey:
    """Raises InputError for an input that is missing, unreadable, too large or without any document."""
    result = Survey()
    shown = paths.relative_to(".")
    files = Files()
    sites = Sites(files, config)
    library = Library(files, sites, stdin)
    found = Inputs(files, sites, config).find(inputs)
    read = []
    for path, named in found.items():
        try:
            library.document(path)
            read.append(path)
        except UnreadableError as error:
            if named or len(found) == 1:
                raise InputError(f"{shown(path)}: {error}") from None
            result.warnings.append(Remark(f"not read: {error}", shown(path)))
    reading = Reading(files, sites, library, config, read)
    settled: dict[Settled, list[Source]] = {}
    for path in read:
        name = shown(path)
        result.documents.append(name)
        result.warnings += (Remark(n.message, name, n.line, n.column) for n in library.document(path).notes)
        for use, outcome in reading.outcomes(path):
            source = Source(name, use.line, use.column)
            if isinstance(outcome, str):
                result.remote.setdefault(outcome, []).append(source)
                if use.written is Written.LISTED:
                    result.listed.add(outcome)
            else:
                settled.setdefault(outcome, []).append(source)
    result.settled = [Link(s.url, s.reason, tuple(v), s.detail, s.suggestion) for s, v in settled.items()]
    result.sites = sorted(
        {DetectedSite(s.name, shown(s.root), s.config and shown(s.config)) for s in map(sites.of, read)}
    )
    return result


def document_reader(path: str, config: Config) -> Callable[[bytes], Document]:
    """Reads bytes exactly as a survey would read the file at `path`."""
    file = paths.absolute(path)
    site = Sites(Files(), config).of(file)
    return lambda data: format_of(file, site).read(data, file, site)

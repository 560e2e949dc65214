"""Inputs to links: local ones judged, remote ones gathered for the network."""

from collections.abc import Iterable, Sequence

from polite_checker.config.schema import Config
from polite_checker.extract.document import UnreadableError, Use
from polite_checker.model.errors import InputError
from polite_checker.site import paths
from polite_checker.site.files import Files
from polite_checker.site.inputs import Inputs
from polite_checker.site.judge import Judge, Outcome
from polite_checker.site.library import Library
from polite_checker.site.parallel import preload_html
from polite_checker.site.since import Since
from polite_checker.site.tally import Survey, Tally

__all__ = ["Survey", "survey"]


def survey(
    inputs: Sequence[str], config: Config, *, stdin: bytes | None = None, since: str | None = None
) -> Survey:
    """Raises InputError for an input that is missing, unreadable, too large or without any document."""
    library = Library(Files(), config, stdin)
    branch = None if since is None else Since(since, library, config)
    finder = Inputs(library.files, library.sites, config)
    documents, unread = _read(library, finder, finder.find(inputs))
    tally, judge = Tally(library), Judge(library, config)
    for path, cause in unread.items():
        if not branch or branch.changed(path):
            tally.add_unread(path, cause)
    for path in documents:
        judged: Iterable[tuple[Use, Outcome]] = zip(
            library.document(path).uses, judge.outcomes(path), strict=True
        )
        if branch:
            judged = branch.select(path, list(judged))
        if not branch or branch.changed(path):
            tally.add_notes(path)
        elif not judged:
            continue
        tally.add(path, judged)
    return tally.finish([] if branch else finder.passed_over)


def _read(library: Library, finder: Inputs, found: dict[str, bool]) -> tuple[list[str], dict[str, str]]:
    """The documents and those that they include, in order; and why others were not read."""
    shown = paths.relative_to(".")
    preload_html(library, found)
    pending, read, unread = list(found), list[str](), dict(finder.unreadable)
    for path in pending:
        try:
            parts = library.take_in_parts(path)
        except UnreadableError as error:
            if found[path] or (path == pending[-1] and not read):
                raise InputError(f"{shown(path)}: {error}") from None
            unread[path] = str(error)
            continue
        read.append(path)
        for part in parts:
            if part not in found and not finder.is_excluded(part):
                found[part] = False
                pending.append(part)
    return sorted(read, key=shown), unread

"""Files, folders and globs to the documents that they stand for."""

import re
from collections.abc import Callable, Iterator, Sequence
from fnmatch import fnmatchcase
from pathlib import Path

from polite_checker.config.schema import Config
from polite_checker.model.errors import InputError
from polite_checker.site import paths
from polite_checker.site.detection import Sites
from polite_checker.site.files import Files, Kind
from polite_checker.site.formats import STDIN, format_of, may_be_read
from polite_checker.site.ignore_rules import IgnoreRules, gitignore_in

_WILDCARD = re.compile(r"[*?\[]")
_COPIES_OF_SOURCES = "_sources"  # Sphinx puts them into a built site


class Inputs:
    def __init__(self, files: Files, sites: Sites, config: Config) -> None:
        self._files = files
        self._sites = sites
        self._excluded = IgnoreRules(paths.real(config.project), config.exclude_paths)

    def find(self, inputs: Sequence[str]) -> dict[str, bool]:
        """Each document once, in order, and whether it was named outright."""
        found: dict[str, bool] = {}
        for written in inputs:
            path = paths.absolute(STDIN) if written == "-" else _spelled_once(written)
            if written == "-":
                found[path] = True
            elif Path(path).is_dir():
                found = dict.fromkeys(self._in_folder(written, path), False) | found
            elif Path(path).exists():
                if not self._excluded.ignores(path):
                    found[path] = True
            elif _WILDCARD.search(written):
                found = dict.fromkeys(self._matching(written), False) | found
            else:
                raise InputError(f"{written}: no such file or folder")
        return {self._sites.true_path(path): found[path] for path in sorted(found)}

    def _in_folder(self, written: str, folder: str) -> list[str]:
        self._sites.named_folders.append(folder)
        if documents := self._walk(folder, self._is_document):
            return documents
        cause = self._files.unlistable.get(folder) or (
            "holds no Markdown, HTML, reStructuredText or notebook that is not excluded"
            " (name text files, CSV lists and sitemaps outright)"
        )
        raise InputError(f"{written}: {cause}")

    def _is_document(self, path: str) -> bool:
        if not may_be_read(path):
            return False
        site = self._sites.of(path)
        return format_of(path, site).is_page or (paths.suffix(path) == ".css" and site.is_built)

    def _matching(self, glob: str) -> list[str]:
        parts = Path(glob).expanduser().parts
        fixed = next(index for index, part in enumerate((*parts, "*")) if _WILDCARD.search(part))
        folder, pattern = paths.real(Path(*parts[:fixed])), parts[fixed:]
        names_a_suffix = not glob.rstrip("/").endswith("*")

        def wanted(path: str) -> bool:
            steps = paths.below(path, folder).split("/")
            depths = _matched_depths(pattern, steps)
            return (names_a_suffix and len(steps) in depths) or (bool(depths) and self._is_document(path))

        if documents := self._walk(folder, wanted):
            return documents
        raise InputError(f"{glob}: matches no document")

    def _walk(self, folder: str, wanted: Callable[[str], bool]) -> list[str]:
        """Honours .gitignore, unless that would hide the very folder that was asked for."""
        top = self._files.repository(folder) or (paths.absolute(".") if self._in_project(folder) else folder)
        rules, hidden = None, False
        for above in reversed([above for above in paths.lineage(folder) if paths.is_within(above, top)]):
            hidden = hidden or bool(rules and rules.ignores(above, is_folder=True))
            rules = rules if above == folder else gitignore_in(self._files, above, rules)
        found = [] if hidden else list(self._descend(folder, wanted, rules, gitignore=True))
        return found or list(self._descend(folder, wanted, None, gitignore=False))

    def _in_project(self, folder: str) -> bool:
        return paths.is_within(folder, paths.absolute("."))

    def _descend(
        self, root: str, wanted: Callable[[str], bool], outer: IgnoreRules | None, *, gitignore: bool
    ) -> Iterator[str]:
        files = self._files
        pending, linked = [(root, outer)], set[str]()
        while pending:
            folder, rules = pending.pop()
            if gitignore:
                rules = gitignore_in(files, folder, rules)
            for name, kind in files.listing(folder).items():
                path, is_folder = paths.join(folder, name), kind is Kind.FOLDER
                if is_folder:
                    if (
                        name == _COPIES_OF_SOURCES
                        or files.is_tool_folder(path)
                        or files.leads_back(path, linked)
                    ):
                        continue
                    if path in files.symlinks and paths.is_within(paths.real(path), root):
                        continue  # the walk reaches it under its own name
                elif name.startswith("._") or not wanted(path):  # macOS keeps file attributes in ._name
                    continue
                if any(each and each.ignores(path, is_folder=is_folder) for each in (rules, self._excluded)):
                    continue
                if is_folder:
                    pending.append((path, rules))
                else:
                    yield path


def _spelled_once(written: str) -> str:
    """Symlinked folders are resolved. A symlinked file keeps its name, which gives it its place in a site."""
    if "\0" in written or not written:
        raise InputError(f"{written!r}: not a file name")
    path = Path(written)
    try:
        return paths.real(path) if path.is_dir() else paths.join(paths.real(path.parent), path.name)
    except OSError as error:
        raise InputError(f"{written}: {error.strerror}") from None


def _matched_depths(pattern: Sequence[str], steps: Sequence[str]) -> set[int]:
    """How many leading steps of a path the pattern can match: a file, or a folder that holds it."""
    depths = {0}
    for part in pattern:
        if part == "**":
            depths = set(range(min(depths, default=len(steps) + 1), len(steps) + 1))
        else:
            depths = {depth + 1 for depth in depths if depth < len(steps) and fnmatchcase(steps[depth], part)}
    return depths

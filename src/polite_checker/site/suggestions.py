""" "Did you mean", within a budget, so that a tree full of dead links stays quick."""

import re
from collections.abc import Collection, Iterable
from difflib import SequenceMatcher, get_close_matches
from functools import cached_property

from polite_checker.site import paths
from polite_checker.site.files import Files

_COMPARISONS = 300_000
_LONGEST_NAME = 120
_ALIKE = 0.7
_CANDIDATES = 5
_WORDS_ALIKE = 0.6
_WORD = re.compile(r"\d+|[^\W\d_]+")


class Suggestions:
    def __init__(self, files: Files, documents: Iterable[str]) -> None:
        self._files = files
        self._budget = _COMPARISONS
        self._documents = documents
        self._files_found: dict[str, str | None] = {}

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        by_name: dict[str, list[str]] = {}
        for path in self._documents:
            by_name.setdefault(paths.name(path), []).append(path)
        return by_name

    def closest(self, wanted: str, names: Collection[str]) -> str | None:
        self._budget -= len(names)
        if self._budget < 0 or len(wanted) > _LONGEST_NAME:
            return None
        lowered = {name.lower(): name for name in sorted(names) if name}
        close = get_close_matches(wanted.lower(), lowered, _CANDIDATES, _ALIKE)
        return next((lowered[name] for name in close if _means_the_same(wanted.lower(), name)), None)

    def file(self, path: str) -> str | None:
        """The same path mended step by step, or else the one document that has its name."""
        if path not in self._files_found:
            moved = self._by_name.get(paths.name(path), [])
            mended = self._mended(path) if self._budget > 0 else None
            has_moved = len(moved) == 1 and (mended is None or mended.lower() != path.lower())
            self._files_found[path] = moved[0] if has_moved else mended
        return self._files_found[path]

    def _mended(self, path: str) -> str | None:
        mended = self._files.nearest_folder(path)
        for step in paths.below(path, mended).split("/"):
            listing = self._files.listing(mended)
            self._budget -= len(listing)
            # Names are compared without a suffix, which alone would make short ones look alike.
            suffix = paths.suffix(step)
            same_kind = {paths.without_suffix(name): name for name in listing if paths.suffix(name) == suffix}
            stems = {paths.without_suffix(name): name for name in listing} | same_kind
            stem = step if step in stems else self.closest(paths.without_suffix(step), stems)
            if stem is None:
                return None
            mended = paths.join(mended, stems[stem])
        return None if mended == path else mended


def _means_the_same(wanted: str, name: str) -> bool:
    """Words may be added, dropped or misspelt. Another word or another number names something else."""
    ours, theirs = _WORD.findall(wanted), _WORD.findall(name)
    lost = "".join(word for word in ours if word not in theirs)
    gained = "".join(word for word in theirs if word not in ours)
    if not (lost and gained):
        return True
    return not (lost + gained).isdigit() and SequenceMatcher(None, lost, gained).ratio() >= _WORDS_ALIKE

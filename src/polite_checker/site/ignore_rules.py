"""Patterns in the style of .gitignore, each relative to its own folder."""

import re
from collections.abc import Iterable

from polite_checker.site import paths
from polite_checker.site.files import Files


class IgnoreRules:
    def __init__(self, folder: str, lines: Iterable[str], outer: "IgnoreRules | None" = None) -> None:
        self._folder = folder
        self._outer = outer
        self._spec = None
        if patterns := [line for line in lines if line.strip() and not line.startswith("#")]:
            from pathspec import GitIgnoreSpec

            self._spec = GitIgnoreSpec.from_lines(filter(_is_valid, patterns), backend="simple")

    def ignores(self, path: str, *, is_folder: bool = False) -> bool:
        rules: IgnoreRules | None = self
        while rules:
            if rules._spec and path != rules._folder and paths.is_within(path, rules._folder):
                verdict = rules._spec.check_file(paths.below(path, rules._folder) + "/" * is_folder).include
                if verdict is not None:
                    return verdict
            rules = rules._outer
        return False


def gitignore_in(files: Files, folder: str, outer: IgnoreRules | None) -> IgnoreRules | None:
    """The rules in force inside a folder, given those in force around it."""
    text = files.text(paths.join(folder, ".gitignore"))
    return IgnoreRules(folder, text.splitlines(), outer) if text else outer


def _is_valid(pattern: str) -> bool:
    """Git passes over a malformed pattern."""
    from pathspec import GitIgnoreSpec

    try:
        GitIgnoreSpec.from_lines([pattern], backend="simple")
    except (ValueError, re.error):
        return False
    return True

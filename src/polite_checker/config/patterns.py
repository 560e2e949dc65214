"""The `exclude` and `remap` settings, applied to one link."""

import re
from collections.abc import Callable, Mapping
from functools import cache


@cache
def exclusions(patterns: tuple[str, ...]) -> Callable[[str], bool]:
    """A test for a URL or local target. `*` matches any text; the link's fragment may be left out."""
    if not patterns:
        return lambda _: False
    matches = re.compile("|".join(map(_expression, patterns)), re.DOTALL).fullmatch
    return lambda link: bool(matches(link) or ("#" in link and matches(link.partition("#")[0])))


def _expression(pattern: str) -> str:
    first, *rest = map(re.escape, pattern.split("*"))
    if not rest:
        return f"(?:{first})"
    # Atomic groups keep a pattern with many stars from backtracking.
    return f"(?:{first}{''.join(f'(?>.*?{part})' for part in rest[:-1])}.*{rest[-1]})"


def remapped(url: str, remap: Mapping[str, str]) -> str:
    """The URL with its longest matching prefix replaced. The result is a URL, or a path in the project."""
    prefix = max((prefix for prefix in remap if url.startswith(prefix)), key=len, default=None)
    return url if prefix is None else remap[prefix] + url[len(prefix) :]

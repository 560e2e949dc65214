"""The YAML or TOML block at the top of a page."""

import re

# A rule followed by prose is no front matter, so the first line must look like a setting.
_BLOCK = re.compile(
    r"""\s*+(?:(?P<yaml>---)(?=\s*+(?:---|\#|["']?[\w.$-][\w .$-]*+["']?:))|\+\+\+)[ \t]*+\r?\n"""
    r"(?P<body>.*?)^(?(yaml)(?:---|\.\.\.)|\+\+\+)[ \t]*+\r?$",
    re.DOTALL | re.MULTILINE,
)


def find_front_matter(text: str) -> re.Match[str] | None:
    """The block. Its settings are the group `body`, and the group `yaml` is empty for TOML."""
    return _BLOCK.match(text)

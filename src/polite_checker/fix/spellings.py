"""Ways to write a URL that a stranger's server chose, so that it stays a URL wherever it lands."""

import re

# What could close an attribute, a string or a table cell, or open a tag, a template tag or code.
_NEVER_PLAIN = re.compile(r"""[^!-~]|["'`<>{}\[\]|\\^]""")
# What only some places mind: Markdown's parentheses and emphasis, CSV's commas, the end of a bare URL.
_SOMETIMES_PLAIN = re.compile(r"[()*,$]|[.:;!_~]$")
_ORIGIN = re.compile(r"https?://(?:[a-z0-9._-]+|\[[0-9a-f:.]+\])(?::[0-9]+)?(?=/)")


def spellings(url: str, *, entities_first: bool) -> list[str]:
    """From the plainest to the most guarded. There are none for a URL with a password or an odd host."""
    origin = _ORIGIN.match(url)
    if not origin:
        return []
    plain = _NEVER_PLAIN.sub(_percent_encoded, url[origin.end() :])
    ampersands = ("&amp;", "&") if entities_first else ("&", "&amp;")
    rests = (plain, _SOMETIMES_PLAIN.sub(_percent_encoded, plain))
    return list(dict.fromkeys(origin[0] + rest.replace("&", form) for rest in rests for form in ampersands))


def _percent_encoded(char: re.Match[str]) -> str:
    return "".join(f"%{byte:02X}" for byte in char[0].encode())

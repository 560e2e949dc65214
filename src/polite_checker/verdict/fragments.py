"""Which ids a URL's fragment asks for."""

from urllib.parse import unquote

_TEXT_DIRECTIVE = ":~:"
_ROUTE_STARTS = ("/", "!")


def anchor_names(fragment: str) -> tuple[str, ...]:
    """Ids any of which satisfies the fragment, in the order a browser tries them; () if none is needed."""
    written = fragment.partition(_TEXT_DIRECTIVE)[0]
    decoded = unquote(written)
    if not written or decoded.lower() == "top" or decoded.startswith(_ROUTE_STARTS):
        return ()
    return (written,) if decoded == written else (written, decoded)

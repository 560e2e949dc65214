"""Which pages belong to a crawl."""

from collections.abc import Iterable

from polite_checker.model.urls import origin_of, path_of


def scope_of(start: str, final: str, links: Iterable[str]) -> str:
    """The prefix, ending in a slash, of the URLs to crawl. `start` led to `final`, which holds `links`."""
    origin, asked, reached = origin_of(final), path_of(start), path_of(final)
    # `/docs` may be a folder or a page. It is a folder if it redirects or links into one.
    as_folder = asked.removesuffix("/") + "/"
    if reached.startswith(as_folder):
        return origin + as_folder
    own_folder = f"{origin}{reached.removesuffix('/')}/"
    if any(link.startswith(own_folder) for link in links):
        return own_folder
    return origin + reached[: reached.rindex("/") + 1]


def is_inside(url: str, scope: str) -> bool:
    plain = origin_of(url) + path_of(url)
    return plain.startswith(scope) or plain + "/" == scope

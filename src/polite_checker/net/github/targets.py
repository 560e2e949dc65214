"""What a GitHub URL names, for the kinds of URL that the API can vouch for."""

import re
from urllib.parse import unquote

from msgspec import Struct, json

_OWNER = r"[A-Za-z0-9][A-Za-z0-9-]{0,38}"
_PATH = re.compile(rf"/(?P<owner>{_OWNER})(?:/(?P<name>[\w.-]{{1,100}})(?P<rest>/.+?)?)?/?", re.ASCII)
# Git reads `^`, `~`, `@` and `:` in a ref as operators, where the web site does not.
_REF = r"(?P<ref>(?![^/]*\.\.)[\w.+-]+)"
_NUMBER = r"(?P<number>[1-9][0-9]{0,8})"
_OBJECT = "object(expression: {expression})"
# The rest of the path, the field that answers for it, and the types that count as there.
_KINDS = [
    (re.compile(pattern, re.ASCII), field, frozenset(types.split()))
    for pattern, field, types in (
        (rf"/issues/{_NUMBER}", "issueOrPullRequest(number: {number})", "Issue PullRequest"),
        (rf"/pull/{_NUMBER}(?:/files|/commits)?", "issueOrPullRequest(number: {number})", "PullRequest"),
        (rf"/discussions/{_NUMBER}", "discussion(number: {number})", "Discussion"),
        (r"/commit/(?P<ref>[0-9a-f]{7,40})", _OBJECT, "Commit"),
        (r"/releases/tag/(?P<path>.+)", "release(tagName: {tag})", "Release"),
        (rf"/tree/{_REF}", _OBJECT, "Commit Tag"),
        (rf"/(?:blob|tree)/{_REF}/(?P<path>.+)", _OBJECT, "Blob Tree"),
        (rf"/raw/{_REF}/(?P<path>.+)", _OBJECT, "Blob"),
    )
]


class Target(Struct, frozen=True):
    owner: str
    name: str = ""  # empty for an owner's own page
    field: str = ""  # empty for the repository itself
    types: frozenset[str] = frozenset()


def quoted(text: str) -> str:
    """JSON's strings are valid GraphQL."""
    return json.encode(text).decode()


def target_of(path: str) -> Target | None:
    """`path` is the URL after its origin, without a fragment. One with a query is never a target."""
    parts = _PATH.fullmatch(path)
    if not parts or "?" in path or "//" in path:
        return None
    if not parts["rest"] or parts["rest"] in ("/pulls", "/releases", "/tags"):
        return Target(parts["owner"], parts["name"] or "")
    for pattern, field, types in _KINDS:
        if match := pattern.fullmatch(parts["rest"]):
            found = match.groupdict("")
            inner = unquote(found.get("path", ""))
            expression = ":".join(filter(None, (found.get("ref"), inner)))
            filled = field.format(
                number=found.get("number"), tag=quoted(inner), expression=quoted(expression)
            )
            return Target(parts["owner"], parts["name"], filled, types)
    return None

"""One GraphQL query for many targets, and what its answer proves."""

from collections.abc import Sequence

import msgspec
from msgspec import Struct, field

from polite_checker.net.github.targets import Target, quoted


class _Item(Struct):
    type: str = field(name="__typename")
    is_draft: bool = field(name="isDraft", default=False)


class _Node(Struct):
    login: str = ""
    full_name: str = field(name="nameWithOwner", default="")
    is_private: bool = field(name="isPrivate", default=True)
    item: _Item | None = None


class _Answer(Struct):
    data: dict[str, _Node | None]


def query_for(targets: Sequence[Target]) -> bytes:
    selections = "\n".join(f"t{index}: {_selection(target)}" for index, target in enumerate(targets))
    return msgspec.json.encode({"query": f"query {{\n{selections}\n}}"})


def confirmed_names(targets: Sequence[Target], body: bytes) -> list[str | None] | None:
    """For each target that is there and public, its owner or `owner/name` today. None if the query failed."""
    try:
        nodes = msgspec.json.decode(body, type=_Answer).data
    except (msgspec.DecodeError, UnicodeDecodeError):
        return None
    return [_confirmed_name(target, nodes.get(f"t{index}")) for index, target in enumerate(targets)]


def _selection(target: Target) -> str:
    if not target.name:
        return f"repositoryOwner(login: {quoted(target.owner)}) {{ login }}"
    draft = " isDraft" if "Release" in target.types else ""
    item = f" item: {target.field} {{ __typename{draft} }}" if target.field else ""
    repository = f"repository(owner: {quoted(target.owner)}, name: {quoted(target.name)})"
    return f"{repository} {{ nameWithOwner isPrivate{item} }}"


def _confirmed_name(target: Target, node: _Node | None) -> str | None:
    if node is None:
        return None
    if not target.name:
        return node.login or None
    has_item = node.item is not None and node.item.type in target.types and not node.item.is_draft
    return node.full_name or None if not node.is_private and (has_item or not target.field) else None

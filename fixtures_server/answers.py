"""What a site can answer, and ways to combine answers."""

from __future__ import annotations

import random
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import count
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from fixtures_server.site import Hit

_WORDS = "gear spring lever bolt shaft cam pulley valve piston washer turns holds drives locks each its the a"


@dataclass(frozen=True)
class Answer:
    status: int = 200
    body: bytes | str = b""
    headers: dict[str, str] = field(default_factory=dict)
    type: str = "text/html; charset=utf-8"
    delay: float = 0
    fault: Literal["hang", "reset"] | None = None
    raw: bytes | None = None  # sent in place of valid HTTP
    repeat_every: float | None = None  # sends the body for ever, this many seconds apart


Script = Answer | Callable[["Hit"], "Script"]


def page(title: str, main: str) -> str:
    return (
        f'<!doctype html><html lang="en"><head><meta charset="utf-8"><title>{title}</title></head><body>'
        f"<nav>Widgets</nav><main>{main}</main><footer>Widgets</footer></body></html>"
    )


@lru_cache(maxsize=64)
def article(extra: str = "", *, title: str = "Assembling a widget", paragraphs: int = 20) -> Answer:
    """A healthy page of about 300 bytes a paragraph, with `extra` at its end."""
    chance, words = random.Random(title), _WORDS.split()
    prose = "".join(f"<p>The {' '.join(chance.choices(words, k=55))}.</p>" for _ in range(paragraphs))
    return Answer(body=page(title, f'<article><h1 id="start">{title}</h1>{prose}{extra}</article>'))


def missing(status: int = 404) -> Answer:
    return Answer(status, page("Not found", "<h1>Not found</h1>"))


def redirect(to: str, status: int = 301, headers: dict[str, str] | None = None) -> Answer:
    return Answer(status, headers={"Location": to, **(headers or {})})


def at_first(times: int, first: Script, then: Script) -> Script:
    calls = count()
    return lambda _: first if next(calls) < times else then


def on_head(head: Script, otherwise: Script) -> Script:
    return lambda hit: head if hit.method == "HEAD" else otherwise

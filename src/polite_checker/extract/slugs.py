"""How each renderer turns a heading's text into an id."""

import re
from collections.abc import Callable, Iterable, Iterator
from unicodedata import category, normalize

from msgspec import Struct

_EMOJI_NAME = re.compile(r":[a-z0-9_+-]{1,60}:")
_VITEPRESS_GAP = re.compile(r"""[\s~`!@#$%^&*()\-_+=\[\]{}|\\;:"'“”‘’<>,.?/]+""")


def github(text: str) -> str:
    kept = (char for char in text.lower() if char in " -" or _is_word_part(category(char)))
    return "".join(kept).replace(" ", "-")


def _is_word_part(kind: str) -> bool:
    return kind[0] in "LM" or kind in ("Nd", "Nl", "Pc")


def alphanumeric(text: str) -> str:
    """mdBook and Hugo. Unlike GitHub, they drop combining marks."""
    return keeping_case(text).lower()


def keeping_case(text: str) -> str:
    return re.sub(r"\s", "-", re.sub(r"[^\w\s-]", "", text.strip()))


def alphanumeric_ascii(text: str) -> str:
    """Hugo's `github-ascii`."""
    return re.sub(r"[^\x00-\x7f]", "", alphanumeric(normalize("NFD", text)))


def blackfriday(text: str) -> str:
    return re.sub(r"[\W_]+", "-", text).strip("-").lower()


def vitepress(text: str) -> str:
    plain = re.sub(r"[\u0300-\u036f]", "", normalize("NFKD", _EMOJI_NAME.sub("", text)))
    slug = _VITEPRESS_GAP.sub("-", plain).strip("-").lower()
    return f"_{slug}" if re.match("[0-9]", slug) else slug


def python_markdown(text: str) -> str:
    return python_markdown_unicode(_ascii(text))


def python_markdown_unicode(text: str) -> str:
    return re.sub(r"[-\s]+", "-", re.sub(r"[^\w\s-]", "", text).strip().lower())


def python_markdown_with_emoji(text: str) -> str:
    return python_markdown(_EMOJI_NAME.sub("", text))


def docutils(text: str) -> str:
    return re.sub("[^a-z0-9]+", "-", _ascii(text.lower())).lstrip("-0123456789").rstrip("-")


def _ascii(text: str) -> str:
    return normalize("NFKD", text).encode("ascii", "ignore").decode()


class SlugRule(Struct, frozen=True):
    slug: Callable[[str], str]
    repeat: str = "-"  # what stands between a repeated slug and its number
    typeset: bool = False  # `--` has become a dash by the time the slug is made

    def ids(self, headings: Iterable[str]) -> Iterator[str]:
        repeats: dict[str, int] = {}
        for heading in headings:
            unique = slug = self.slug(heading)
            while unique in repeats:
                repeats[slug] += 1
                unique = f"{slug}{self.repeat}{repeats[slug]}"
            repeats[unique] = 0
            yield unique

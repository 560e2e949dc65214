"""A command's colored output as an SVG of a terminal window."""

import io
import re

from rich.console import Console
from rich.text import Text

_WEB_FONT = re.compile(r"\s*@font-face \{.*?\}", re.DOTALL)


def as_svg(output: str) -> str:
    console = Console(record=True, width=92, file=io.StringIO())
    console.print(Text.from_ansi(output))
    # The picture must load nothing.
    return _WEB_FONT.sub("", console.export_svg(title="", unique_id="run"))

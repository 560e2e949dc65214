"""Where reports and messages go."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, TextIO

import click

from polite_checker.model.errors import CheckError
from polite_checker.report.escaping import printable

if TYPE_CHECKING:
    from polite_checker.report.style import Style

STDOUT = "-"


def destinations(
    formats: Sequence[str],
    outputs: Sequence[str],
    suffixes: Mapping[str, Sequence[str]],
    inputs: Sequence[str] = (),
) -> dict[str, str]:
    """The format for each output. It is checked now, so that no run is lost to a typo."""
    chosen: dict[str, str] = {}
    for index, output in enumerate(outputs):
        implied = (name for name, endings in suffixes.items() if Path(output).suffix.lower() in endings)
        if output in chosen:
            raise click.UsageError(f"--output names {output} twice.")
        chosen[output] = formats[index] if index < len(formats) else next(implied, "text")
        if output != STDOUT:
            _require_writable(Path(output), inputs)
    spare = formats[len(outputs) :]
    if len(spare) + (STDOUT in chosen) > 1:
        raise click.UsageError("Only one --format can go to standard output. Give the others an --output.")
    chosen.setdefault(STDOUT, spare[0] if spare else "text")
    # Files first, so that a closed pipe or a pager cannot cost them.
    return dict(sorted(chosen.items(), key=lambda item: item[0] == STDOUT))


def style_for(output: str, *, verbose: bool = False) -> Style:
    from polite_checker.report.style import Style

    here = Path.cwd()
    top = next((folder for folder in (here, *here.parents) if (folder / ".git").exists()), here)
    prefix = here.relative_to(top).as_posix() if top != here else ""
    return Style(output == STDOUT and wants_color(sys.stdout), verbose, here.as_uri(), prefix)


def wants_color(stream: TextIO) -> bool:
    if os.environ.get("NO_COLOR"):
        return False
    return bool(os.environ.get("FORCE_COLOR")) or (stream.isatty() and os.environ.get("TERM") != "dumb")


def write(chunks: Iterable[str], output: str = STDOUT, *, append: bool = False) -> None:
    data = (chunk.encode("utf-8", "backslashreplace") for chunk in chunks)
    try:
        if output == STDOUT:
            sys.stdout.buffer.writelines(data)
            sys.stdout.buffer.flush()
        else:
            Path(output).parent.mkdir(parents=True, exist_ok=True)
            with Path(output).open("ab" if append else "wb") as file:
                file.writelines(data)
    except BrokenPipeError:
        pass  # the reader has seen enough; the exit status still tells the result
    except OSError as error:
        raise CheckError(
            f"cannot write {'the report' if output == STDOUT else output}: {error.strerror}."
        ) from None


def say(message: str) -> None:
    """One line on standard error."""
    with suppress(OSError):
        click.echo(printable(message), err=True)


def say_hints(hints: Iterable[str]) -> None:
    for hint in hints:
        say(f"Hint: {hint}")


def _require_writable(path: Path, inputs: Sequence[str]) -> None:
    if path.is_dir():
        raise CheckError(f"cannot write {path}: it is a folder.")
    if path.exists() and any(Path(entry).resolve() == path.resolve() for entry in inputs):
        raise CheckError(f"cannot write {path}: it is one of the inputs.")
    existing = next(place for place in (path, *path.absolute().parents) if place.exists())
    if not os.access(existing, os.W_OK) or (existing != path and not existing.is_dir()):
        raise CheckError(f"cannot write {path}: {existing} cannot be written to.")

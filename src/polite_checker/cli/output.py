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
from polite_checker.report.formats import REPORT_MARK

if TYPE_CHECKING:
    from polite_checker.report.style import Style

STDOUT = "-"
_REPORT_START = 64  # bytes, within which a report has its mark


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
    from polite_checker.config.load import repository_top
    from polite_checker.report.style import Style

    here = Path.cwd()
    top = repository_top(here)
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
            _write_file(Path(output), data, append)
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


def _write_file(path: Path, data: Iterable[bytes], append: bool) -> None:
    """An earlier report is replaced only by a whole one."""
    path.parent.mkdir(parents=True, exist_ok=True)
    is_replaced = path.is_file() and not (append or path.is_symlink()) and os.access(path.parent, os.W_OK)
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp") if is_replaced else path
    try:
        with draft.open("ab" if append else "wb") as file:
            file.writelines(data)
        if is_replaced:
            draft.chmod(path.stat().st_mode)
            draft.replace(path)
    finally:
        if is_replaced:
            draft.unlink(missing_ok=True)


def _is_an_input(path: Path, inputs: Sequence[str]) -> bool:
    """Whether the file was named, or is a document in a folder that was, other than an earlier report."""
    from polite_checker.site.formats import is_page

    real, named = path.resolve(), [Path(entry).resolve() for entry in inputs or ["."]]
    if real in named:
        return True
    if not is_page(path.name) or not any(map(real.is_relative_to, named)):
        return False
    with suppress(OSError), path.open("rb") as file:
        start = file.read(_REPORT_START)
        return bool(start) and REPORT_MARK.encode() not in start
    return False


def _require_writable(path: Path, inputs: Sequence[str]) -> None:
    if path.is_dir():
        raise CheckError(f"cannot write {path}: it is a folder.")
    if path.is_file() and _is_an_input(path, inputs):
        raise CheckError(f"cannot write {path}: it is one of the inputs. Delete it if it is an old report.")
    existing = next(place for place in (path, *path.absolute().parents) if place.exists())
    if not os.access(existing, os.W_OK) or (existing != path and not existing.is_dir()):
        raise CheckError(f"cannot write {path}: {existing} cannot be written to.")

"""`polite-checker fix`."""

from __future__ import annotations

import io
import sys
from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING, Any

import click

from polite_checker.cli.options import config_from, include_local_option, network_options
from polite_checker.cli.output import STDOUT, say, style_for, write
from polite_checker.cli.status import CANNOT_RUN, status_of

if TYPE_CHECKING:
    from polite_checker.engine.fix import Fixed


@click.command(short_help="Rewrite links that have moved for good.")
@click.argument("inputs", nargs=-1, metavar="[INPUT]...")
@click.option("--write", "in_place", is_flag=True, help="Change the files, instead of showing a diff.")
@click.option("--wayback", is_flag=True, help="Suggest Wayback Machine copies for dead links.")
@include_local_option
@network_options
def fix(inputs: tuple[str, ...], in_place: bool, wayback: bool, **settings: Any) -> None:
    """Rewrite the links in each INPUT, a file, folder or glob, that redirect permanently to a live page.

    It shows a diff that `git apply` takes, and changes nothing without --write.
    """
    from polite_checker.cli.progress import progress_display
    from polite_checker.cli.running import run_until_stopped
    from polite_checker.engine import fix as engine

    config = config_from(**settings)
    with progress_display() as show:
        fixed = run_until_stopped(
            lambda stop: engine.fix(
                inputs, config, write=in_place, wayback=wayback, on_progress=show, stop=stop
            )
        )
    if not in_place:
        _show(fixed.mending.diff)
    for line in _account(fixed, in_place):
        say(line)
    if fixed.mending.failed:
        raise SystemExit(CANNOT_RUN)
    raise SystemExit(status_of(failed=False, interrupted=fixed.report.interrupted))


def _show(diff: bytes) -> None:
    """A pipe gets the exact bytes, which a patch needs. A terminal gets nothing that it would obey."""
    from polite_checker.report.terminal import Tone, paint

    if not sys.stdout.isatty():
        with suppress(BrokenPipeError):
            click.echo(diff, nl=False)
        return
    style, tones = style_for(STDOUT), {"-": Tone.RED, "+": Tone.GREEN, "@": Tone.CYAN}
    lines = (line.decode(errors="replace").rstrip("\r\n").expandtabs() for line in io.BytesIO(diff))
    write(paint(line, tones.get(line[:1], Tone.PLAIN), style) + "\n" for line in lines)


def _account(fixed: Fixed, in_place: bool) -> Iterator[str]:
    from polite_checker.report.wording import counted

    report, mending = fixed.report, fixed.mending
    yield from (f"Warning: {remark.path}: {remark.message}" for remark in report.warnings if not remark.line)
    yield from report.trouble
    for move in mending.rewritten if in_place else ():
        yield f"{move.source}: {move.old} -> {move.new}"
    for move in mending.left:
        yield f"{move.source}: not rewritten, since {move.obstacle}: {move.old} -> {move.new}"
    for archived in fixed.archived:
        place = "".join(f"{source}: " for source in archived.link.sources[:1])
        outcome = f"a copy is at {archived.copy}" if archived.copy else archived.why_not
        yield f"{place}{archived.link.url} is dead; {outcome}"
    files = counted(len({move.source.path for move in mending.rewritten}), "file")
    extent = f"{counted(len(mending.rewritten), 'link')} in {files}"
    if not mending.rewritten:
        yield "Nothing was rewritten." if mending.left or report.interrupted else "Found no moved links."
    else:
        yield f"Rewrote {extent}." if in_place else f"Would rewrite {extent}. Add --write to do it."
    if report.broken:
        yield f"Found {counted(len(report.broken), 'broken link')}; `polite-checker check` lists them."

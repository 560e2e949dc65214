"""The group of commands, and the exit status for a check that could not run."""

from typing import Any

import click

from polite_checker.cli.backlinks import backlinks
from polite_checker.cli.check import check
from polite_checker.cli.explain import explain
from polite_checker.cli.fix import fix
from polite_checker.cli.history import history
from polite_checker.cli.init import init
from polite_checker.cli.output import say
from polite_checker.cli.status import CANNOT_RUN, INTERRUPTED
from polite_checker.model.errors import CheckError
from polite_checker.version import __version__


class _Program(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except CheckError as error:
            say(f"Error: {error}")
            ctx.exit(CANNOT_RUN)
        except KeyboardInterrupt:
            say("Interrupted.")
            ctx.exit(INTERRUPTED)


@click.group(
    cls=_Program,
    commands=[check, explain, history, fix, backlinks, init],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(__version__, prog_name="polite-checker")
def program() -> None:
    """Check links politely, and fail only on those that are really broken.

    Exit status: 0 nothing broken, 1 something broken, 2 the check could not run, 130 interrupted.
    """

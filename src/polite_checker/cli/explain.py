"""`polite-checker explain`."""

from typing import Any

import click

from polite_checker.cli.options import (
    config_from,
    config_option,
    inspect_option,
    no_cache_option,
    timeout_option,
)
from polite_checker.cli.output import STDOUT, style_for, write
from polite_checker.cli.status import status_of


@click.command()
@click.argument("url")
@inspect_option
@timeout_option
@no_cache_option
@config_option
def explain(url: str, **settings: Any) -> None:
    """Show each request made for one link, and why it got its bucket."""
    from polite_checker.cli.running import run_until_stopped
    from polite_checker.engine import explain as engine
    from polite_checker.model.verdict import Bucket
    from polite_checker.report.explain import render_explanation

    config = config_from(**settings)
    link = run_until_stopped(lambda _: engine.explain(url, config), grace=0)
    write(render_explanation(link, style_for(STDOUT)))
    raise SystemExit(status_of(failed=link.bucket is Bucket.BROKEN))

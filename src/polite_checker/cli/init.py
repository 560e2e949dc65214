"""`polite-checker init`."""

from pathlib import Path

import click

from polite_checker.cli.output import say
from polite_checker.model.errors import ConfigError


@click.command()
def init() -> None:
    """Write a commented checker.toml."""
    from importlib.resources import files

    from polite_checker.config.load import FILE_NAME, nearest_config

    # A new file would silently take the place of settings in pyproject.toml.
    if (existing := nearest_config()[0]) and existing.parent == Path():
        raise ConfigError(f"{existing} already holds settings, and was left as it is.")
    try:
        with Path(FILE_NAME).open("xb") as file:
            file.write(files("polite_checker.config").joinpath("template.toml").read_bytes())
    except OSError as error:
        raise ConfigError(f"cannot write {FILE_NAME}: {error.strerror}.") from None
    say(f"Wrote {FILE_NAME}. Every line in it is optional.")

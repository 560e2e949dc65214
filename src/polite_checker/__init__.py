"""A link checker that is polite to every host and fails only on links that are really broken."""

from importlib import import_module
from typing import TYPE_CHECKING

from polite_checker.version import __version__

if TYPE_CHECKING:
    from polite_checker.config.load import load_config
    from polite_checker.config.schema import Config
    from polite_checker.engine.backlinks import check_backlinks
    from polite_checker.engine.check import check
    from polite_checker.engine.explain import explain
    from polite_checker.model.errors import CheckError
    from polite_checker.model.progress import Progress
    from polite_checker.model.report import Link, Report, Source
    from polite_checker.model.verdict import Bucket, Reason

__all__ = [
    "Bucket",
    "CheckError",
    "Config",
    "Link",
    "Progress",
    "Reason",
    "Report",
    "Source",
    "__version__",
    "check",
    "check_backlinks",
    "explain",
    "load_config",
]

# Loaded on first use, so that `--help` starts at once.
_HOMES = {
    "config.load": ("load_config",),
    "config.schema": ("Config",),
    "engine.backlinks": ("check_backlinks",),
    "engine.check": ("check",),
    "engine.explain": ("explain",),
    "model.errors": ("CheckError",),
    "model.progress": ("Progress",),
    "model.report": ("Link", "Report", "Source"),
    "model.verdict": ("Bucket", "Reason"),
}


def __getattr__(name: str) -> object:
    for home, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f"{__name__}.{home}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

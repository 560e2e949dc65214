"""The command line: parse arguments, call the library, print.

Each command imports the library inside its function, so that `--help` starts at once.
"""

from polite_checker.cli.process import main

__all__ = ["main"]

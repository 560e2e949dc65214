"""Why a check could not run. The command line prints these and exits with 2."""


class CheckError(Exception):
    """The check could not run. The message names the cause and is fit to show."""


class ConfigError(CheckError):
    """A setting, or the file that holds it, is wrong."""


class InputError(CheckError):
    """An input is missing, unreadable, past a limit, or holds no document."""


class StoreError(CheckError):
    """History was asked for and cannot be read."""

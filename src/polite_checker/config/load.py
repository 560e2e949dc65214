"""Finding and reading the config file, and laying flags over it."""

import re
import tomllib
from os import PathLike
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from polite_checker.config.schema import Config, Domain
from polite_checker.config.validate import config_from
from polite_checker.model.errors import ConfigError

FILE_NAME = "checker.toml"
_LARGEST = 5_000_000
_OUR_NAME = re.compile("polite[-_]?checker", re.IGNORECASE)


def load_config(path: str | PathLike[str] | None = None, /, **overrides: Any) -> Config:
    """Settings from `path`, or from the nearest config file, with `overrides` winning over them."""
    file, table = (Path(path), _settings_in(Path(path)) or {}) if path else nearest_config()
    project = file.parent.resolve() if file and not path else Path.cwd()
    try:
        config = config_from(table, project)
    except ConfigError as error:
        raise ConfigError(f"{file}: {error}") from None
    given = config_from(overrides, project)
    chosen = {name: getattr(given, name) for name in overrides}
    config = replace(config, **chosen)
    return replace(
        config, domains={host: _overruled(domain, chosen) for host, domain in config.domains.items()}
    )


def _overruled(domain: Domain, flags: dict[str, Any]) -> Domain:
    """Flags win over a domain's settings too, except that they never raise its limits."""
    changes: dict[str, Any] = {name: None for name in ("timeout", "inspect", "anchors") if name in flags}
    for name in ("rate", "concurrency"):
        if name in flags and (own := getattr(domain, name)):
            changes[name] = min(own, flags[name])
    return replace(domain, **changes)


def repository_top(folder: Path) -> Path:
    """The top of the Git repository that holds a folder, or else that folder."""
    return next((each for each in (folder, *folder.parents) if (each / ".git").exists()), folder)


def nearest_config() -> tuple[Path | None, dict[str, Any]]:
    """Looks in the working folder and, inside a repository, in the folders up to its top."""
    here = Path.cwd()
    depth = len(here.relative_to(repository_top(here)).parts)
    for up in range(depth + 1):
        for name in (FILE_NAME, "pyproject.toml"):
            file = Path(*[".."] * up, name)
            if file.exists() and (table := _settings_in(file)) is not None:
                return file, table
    return None, {}


def _settings_in(file: Path) -> dict[str, Any] | None:
    shared = file.name == "pyproject.toml"
    try:
        with file.open("rb") as stream:
            data = stream.read(_LARGEST + 1)
        if len(data) > _LARGEST:
            raise ConfigError(f"{file}: a config may hold at most {_LARGEST // 1_000_000} MB.")
        if shared and b"polite" not in data.lower():
            return None
        table = tomllib.loads(data.decode("utf-8-sig"))
    except OSError as error:
        raise ConfigError(f"{file}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise ConfigError(f"{file}: this is not UTF-8 text. Save it as UTF-8.") from None
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise ConfigError(f"{file}: this is not valid TOML: {error}.") from None
    tools = table.get("tool")
    names = [name for name in tools if _OUR_NAME.fullmatch(name)] if isinstance(tools, dict) else []
    if not names:
        return None if shared else table
    if len(names) > 1 or not (shared or len(table) == 1):
        raise ConfigError(
            f"{file}: settings stand both under [tool.{names[0]}] and elsewhere. Keep one place."
        )
    if not isinstance(ours := table["tool"][names[0]], dict):
        raise ConfigError(f"{file}: `tool.{names[0]}` must be a table.")
    return ours

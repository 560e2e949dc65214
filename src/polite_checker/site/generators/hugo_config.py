"""What a Hugo project's config says about its content, languages and templates."""

import re
from collections.abc import Iterator

from msgspec import Struct

from polite_checker.site import paths
from polite_checker.site.files import Files
from polite_checker.site.settings_files import Table, items, parse_settings, string, strings, table


class Mount(Struct, frozen=True):
    folder: str
    target: str  # such as "content", "content/docs" or "static"
    language: str = ""


def _lowered(settings: Table) -> Table:
    """Hugo's keys are not case-sensitive."""
    return {key.lower(): value for key, value in settings.items()}


class HugoConfig:
    def __init__(self, files: Files, home: str, config: str) -> None:
        self._home = home
        self.settings: Table = {}
        split = paths.join(home, "config/_default")
        for file in (config, *(paths.join(split, name) for name in files.listing(split))):
            parsed = _lowered(parse_settings(files.text(file), toml=file.endswith(".toml")))
            section = paths.name(file).partition(".")[0].lower()
            is_whole = section in ("hugo", "config") or section in parsed
            self.settings |= parsed if is_whole else {section: parsed}
        self.languages = {
            code.lower(): _lowered(table(options))
            for code, options in table(self.settings, "languages").items()
        }
        self.language = string(self.settings, "defaultcontentlanguage", "en").lower()
        self.mounts = list(self._mounts())
        imports = [table(each) for each in items(table(self.settings, "module").get("imports"))]
        themes = [*strings(self.settings.get("theme")), *(string(each, "path") for each in imports)]
        themes_folder = paths.join(home, string(self.settings, "themesdir", "themes"))
        self.layers = [home, *(paths.join(themes_folder, theme) for theme in themes)]
        self.has_absent_theme = not all(map(files.listing, self.layers))
        mounted = (table(mount) for each in imports for mount in items(each.get("mounts")))
        self.imports_content = any(string(mount, "target").startswith("content") for mount in mounted)

    def _mounts(self) -> Iterator[Mount]:
        for mount in map(table, items(table(self.settings, "module").get("mounts"))):
            languages = strings(mount.get("lang") or table(mount, "sites", "matrix").get("languages"))
            folder = paths.join(self._home, string(mount, "source"))
            yield Mount(folder, string(mount, "target").strip("/"), languages[0].lower() if languages else "")
        for code, options in self.languages.items():
            if folder := string(options, "contentdir"):
                yield Mount(paths.join(self._home, folder), "content", code)
        yield Mount(paths.join(self._home, string(self.settings, "contentdir", "content")), "content")
        for folder in strings(self.settings.get("staticdir")):
            yield Mount(paths.join(self._home, folder), "static")

    def generated_starts(self) -> tuple[str, ...]:
        """Routes under these belong to taxonomies, or follow a permalink pattern."""
        taxonomies = strings(list(table(self.settings, "taxonomies").values())) or ["tags", "categories"]
        permalinks = self.settings.get("permalinks")
        tables = [table(each) for each in items(permalinks)]
        values = [value for each in tables for value in each.values()]
        patterns = strings(values + [inner for value in values for inner in table(value).values()])
        starts = (re.sub(r":.*", "", pattern) for pattern in patterns)
        return (*(f"/{name}" for name in taxonomies), *("/" + start.lstrip("/") for start in starts))

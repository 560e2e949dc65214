"""What a Hugo project's config says about its content, languages and templates."""

import re
from collections.abc import Iterator
from functools import cached_property

from msgspec import Struct

from polite_checker.site import paths
from polite_checker.site.files import Files
from polite_checker.site.settings_files import Table, items, parse_settings, scalar, string, strings, table


class Mount(Struct, frozen=True):
    folder: str
    target: str  # such as "content", "content/docs" or "static"
    language: str = ""


def _lowered(settings: Table) -> Table:
    """Hugo's keys are not case-sensitive."""
    return {key.lower(): value for key, value in settings.items()}


def permalink(pattern: str, logical: str, front_matter: Table) -> str | None:
    """A page's route by its section's pattern, if every token in that is one that is known here."""
    sections, _, name = logical.strip("/").rpartition("/")
    slug = string(front_matter, "slug")
    title = string(front_matter, "title")
    title = (
        "-".join(title.split()) if re.fullmatch(r"[\w -]+", title) else ""
    )  # punctuation has its own rules
    date = re.match(r"(?P<year>\d{4})-(?P<month>\d\d)-(?P<day>\d\d)", scalar(front_matter.get("date")))
    values = {
        **(date.groupdict() if date else {}),
        **{token: value for token, value in (("slug", slug or title), ("title", title)) if value},
        **dict.fromkeys(("filename", "contentbasename"), name),
        **dict.fromkeys(("slugorfilename", "slugorcontentbasename"), slug or name),
        "section": sections.partition("/")[0],
        "sections": sections,
    }
    route = re.sub(r":([a-z]+)", lambda token: values.get(token[1], token[0]), pattern)
    return None if ":" in route else paths.join("/", route) + "/" * (not route.endswith(".html"))


class HugoConfig:
    def __init__(self, files: Files, home: str, config: str) -> None:
        self._files = files
        self._home = home
        self.settings: Table = {}
        split = paths.join(home, "config/_default")
        for file in (config, *(paths.join(split, name) for name in files.listing(split))):
            parsed = _lowered(parse_settings(files.text(file), toml=file.endswith(".toml")))
            section, _, language = paths.without_suffix(paths.name(file)).lower().partition(".")
            if not language:
                is_whole = section in ("hugo", "config") or section in parsed
                self.settings |= parsed if is_whole else {section: parsed}
            elif section in ("languages", "hugo", "config"):  # as in languages.fr.toml
                self.settings["languages"] = table(self.settings, "languages") | {language: parsed}
        self.languages = {
            code.lower(): _lowered(table(options))
            for code, options in table(self.settings, "languages").items()
        }
        self.language = string(self.settings, "defaultcontentlanguage", "en").lower()
        self.shares_content = False  # a folder is mounted for several languages
        self.mounts = list(self._mounts())
        self.mounted_files = {  # by route
            paths.without_suffix(mount.target).removeprefix("content/").lower(): mount.folder
            for mount in self.mounts
            if files.is_file(mount.folder)
        }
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
            self.shares_content |= len(languages) > 1
            language = self.language if self.language in languages else "".join(languages[:1]).lower()
            yield Mount(folder, string(mount, "target").strip("/"), language)
        for code, options in self.languages.items():
            if folder := string(options, "contentdir"):
                yield Mount(paths.join(self._home, folder), "content", code)
        yield Mount(paths.join(self._home, string(self.settings, "contentdir", "content")), "content")
        for folder in strings(self.settings.get("staticdir")):
            yield Mount(paths.join(self._home, folder), "static")

    def template(self, *names: str) -> str | None:
        """The text of the first of these layouts that the project or a theme has."""
        places = (
            f"{layer}/layouts/{name}.{kind}"
            for layer in self.layers
            for name in names
            for kind in ("html", "md")
        )
        file = self._files.first_file(*places)
        return self._files.text(file) if file else None

    @cached_property
    def has_own_link_hook(self) -> bool:
        return self.template("_markup/render-link", "_default/_markup/render-link") is not None

    @cached_property
    def has_link_hook(self) -> bool:
        """Hugo's own hook is on in a site with several languages, or when asked for."""
        asked = table(self.settings, "markup", "goldmark", "renderHooks", "link")
        return self.has_own_link_hook or len(self.languages) > 1 or bool(asked)

    @cached_property
    def permalinks(self) -> dict[str, str]:
        """Each section's pattern. They may be grouped by kind of page."""
        outer = table(self.settings, "permalinks")
        tables = (outer, *map(table, outer.values()))
        return {
            name: pattern for each in tables for name, pattern in each.items() if isinstance(pattern, str)
        }

    @cached_property
    def generated(self) -> re.Pattern[str]:
        """Matches the routes of taxonomies, and those that a permalink pattern may give."""
        taxonomies = strings(list(table(self.settings, "taxonomies").values())) or ["tags", "categories"]
        starts = [re.escape(f"/{name}/") for name in taxonomies]
        for section, pattern in self.permalinks.items():
            fixed = "/" + pattern.lstrip("/").replace(":section/", f"{section}/")
            start, _, token = fixed.partition(":")
            starts.append(re.escape(start.lower()) + r"\d{4}" * token.startswith("year"))
        return re.compile(rf"(?:/[a-z]{{2}}(?:-\w+)?)??(?:{'|'.join(starts)})")

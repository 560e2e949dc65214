"""Which folders of a Docusaurus project hold pages, where each is published, and where it is translated."""

import re

from polite_checker.site import paths
from polite_checker.site.generators.site import Setup
from polite_checker.site.settings_files import javascript_object

_PRESET_OPTIONS = r"""\b{}["']?: *+(?:/\*[^\n]*?\*/\s*+)?\(?(?=\{{)"""
_DOCS_PLUGIN = re.compile(r"""content-docs["'`]\)?,\s*+(?:/\*[^\n]*?\*/\s*+)?\(?(?=\{)""")
_PLUGIN = "docusaurus-plugin-content"


class Layout:
    def __init__(self, setup: Setup) -> None:
        self._files, self._home = setup.files, setup.home
        self.script = setup.files.text(setup.config)
        self.i18n = paths.join(setup.home, "i18n")
        docs, blog = self._options("docs"), self._options("blog")
        self.blog = paths.join(setup.home, blog.get("path") or "blog")
        self.blog_route = paths.join("/", blog.get("routeBasePath", "blog"))
        self.docs_path = docs.get("path") or "docs"
        self.docs: dict[str, str] = {}  # a folder of docs: the route that it starts at
        self.translated_names = {  # every folder of pages: its name within a locale
            self.blog: f"{_PLUGIN}-blog",
            paths.join(setup.home, "src/pages"): f"{_PLUGIN}-pages",
        }
        self._add_docs(docs, setup.root or paths.join(setup.home, self.docs_path))
        for found in _DOCS_PLUGIN.finditer(self.script):
            options = javascript_object(self.script, found.end())
            self._add_docs(options, paths.join(setup.home, options.get("path") or "docs"))

    def _options(self, key: str) -> dict[str, str]:
        found = re.search(_PRESET_OPTIONS.format(key), self.script)
        return javascript_object(self.script, found.end()) if found else {}

    def _add_docs(self, options: dict[str, str], current: str) -> None:
        base = paths.join("/", options.get("routeBasePath", "docs"))
        name = options.get("id", "default")
        owner, plugin = (
            ("", f"{_PLUGIN}-docs") if name == "default" else (f"{name}_", f"{_PLUGIN}-docs-{name}")
        )
        versions = re.findall(r'"([^"]+)"', self._files.text(paths.join(self._home, f"{owner}versions.json")))
        last = options.get("lastVersion") or (versions or ["current"])[0]
        for version in versions:
            folder = paths.join(self._home, f"{owner}versioned_docs/version-{version}")
            self.docs[folder] = base if version == last else paths.join(base, version)
            self.translated_names[folder] = f"{plugin}/version-{version}"
        # A last version that has no folder is the current docs, which the build copies there.
        is_last = not self._files.is_folder(paths.join(self._home, f"{owner}versioned_docs/version-{last}"))
        self.docs[current] = base if is_last else paths.join(base, "next")
        self.translated_names[current] = f"{plugin}/current"

    def folder_of(self, path: str) -> str | None:
        return max(
            (folder for folder in self.translated_names if paths.is_within(path, folder)), default=None
        )

    def original(self, page: str) -> tuple[str, str]:
        """The page that a translation stands for, and its locale. Any other page is its own original."""
        if paths.is_within(page, self.i18n):
            locale, _, inside = paths.below(page, self.i18n).partition("/")
            for folder, name in self.translated_names.items():
                if paths.is_within(inside, name):
                    return paths.join(folder, paths.below(inside, name)), locale
        return page, ""

    def translation(self, page: str, locale: str) -> str | None:
        if (folder := self.folder_of(page)) is None:
            return None
        inside = f"{locale}/{self.translated_names[folder]}/{paths.below(page, folder)}"
        return self._files.first_file(paths.join(self.i18n, inside))

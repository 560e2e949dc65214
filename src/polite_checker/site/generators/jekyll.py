"""Jekyll, with the plugins that GitHub Pages turns on."""

import re
from collections.abc import Iterable
from functools import cached_property

from polite_checker.extract.document import Written
from polite_checker.extract.markdown.dialects import JEKYLL
from polite_checker.site import paths
from polite_checker.site.generators.routed import RoutedSite, folder_route
from polite_checker.site.generators.site import Target, missing
from polite_checker.site.settings_files import (
    Table,
    front_matter,
    items,
    string,
    strings,
    table,
)

_STYLES = {
    "date": "/:categories/:year/:month/:day/:title:output_ext",
    "pretty": "/:categories/:year/:month/:day/:title/",
    "none": "/:categories/:title:output_ext",
}
_POST = re.compile(r"(?P<year>\d{4})-(?P<month>\d\d?)-(?P<day>\d\d?)-(?P<title>.*)")
_DATE = re.compile(r"(?P<year>\d{4})-(?P<month>\d\d)-(?P<day>\d\d)")
_PLUGIN_OUTPUT = re.compile(r"/(?:feed|sitemap|atom)\.xml$|/robots\.txt$|/page/?\d+|/redirects\.json$")
_MAKES_PAGES = re.compile(r"archives|paginate-v2|datapage|polyglot|multiple-languages|tagging")
_WRITES_ANCHORS = re.compile(r"\sid=|<h[1-6{]|^#+ |\{%-?\s*include", re.MULTILINE)


class Jekyll(RoutedSite):
    name = "Jekyll"
    page_suffixes = (".md", ".markdown", ".html")
    dialect = JEKYLL

    @cached_property
    def _collections(self) -> dict[str, Table]:
        written = self.settings.get("collections")
        return {"posts": {}} | {name: table(written, name) for name in strings(written) or table(written)}

    def source_folder(self) -> str:
        return string(self.settings, "source")

    def detected_address(self) -> str:
        return string(self.settings, "baseurl")

    def owns(self, path: str) -> bool:
        built = paths.join(self.home, string(self.settings, "destination", "_site"))
        if not super().owns(path) or paths.is_within(path, built):
            return False
        inside = paths.below(path, self.root)
        return not self._lists("exclude", inside) or self._lists("include", inside)

    def _lists(self, key: str, file: str) -> bool:
        return paths.is_listed(file, (entry.strip("/") for entry in strings(self.settings.get(key))))

    def is_partial(self, source: str) -> bool:
        folders = paths.below(source, self.root).split("/")[:-1]
        return any(name.startswith("_") and name[1:] not in self._collections for name in folders)

    def routes_of(self, page: str) -> Iterable[str]:
        if self.is_partial(page):
            return []
        inside = paths.below(page, self.root)
        collection = re.search(r"(?:^|/)_([^/]+)/", inside)
        kind = collection[1] if collection else "pages"
        keys = ("permalink", "redirect_from", "slug", "date", "categor(?:y|ies)")
        settings = self._defaults(inside, kind) | front_matter(self.files.text(page), *keys)
        stem = paths.without_suffix(inside[collection.end() :] if collection else inside)
        pattern = string(settings, "permalink") or self._pattern(kind, stem)
        above = inside[: collection.start()].split("/") if collection else []
        route = _filled(_STYLES.get(pattern, pattern), kind, stem, above, settings)
        return [route, *(paths.join("/", old) for old in strings(settings.get("redirect_from")))]

    def _defaults(self, inside: str, kind: str) -> Table:
        values: Table = {}
        for default in map(table, items(self.settings.get("defaults"))):
            scope = table(default, "scope")
            if inside.startswith(string(scope, "path").strip("./")) and string(scope, "type", kind) == kind:
                values |= table(default, "values")
        return values

    def _pattern(self, kind: str, stem: str) -> str:
        style = string(self.settings, "permalink", "date")
        ending = "/" if _STYLES.get(style, style).endswith("/") else ".html"
        if kind == "pages":
            return folder_route(stem) or f"/{stem}{ending}"
        default = style if kind == "posts" else f"/:collection/:path{ending}"
        return string(self._collections.get(kind, {}), "permalink", default)

    def by_source(self, source: str, path: str, written: Written) -> Target | None:
        if written is Written.DOCNAME:
            collections = paths.join(self.root, string(self.settings, "collections_dir"))
            file = self.files.first_file(paths.join(self.root, path), paths.join(collections, path))
            posts = (
                page for page in self._routes if paths.name(paths.without_suffix(page)) == paths.name(path)
            )
            file = file or next(posts, None)
            return Target(file) if file else missing(paths.join(self.root, path))
        target = self.beside(source, path)
        # Without front matter, a page is more likely read on GitHub, where any file or folder will do.
        if self.files.kind(target) and not self.files.text(source).startswith("---"):
            return self.page_at("/" + paths.below(target, self.root)) or Target(target)
        return super().by_source(source, path, written) if path.endswith((".md", ".markdown")) else None

    def page_at(self, route: str) -> Target | None:
        sass = self.files.first_file(paths.join(self.root, re.sub(r"\.css$", ".scss", route)))
        return super().page_at(route) or (Target(sass) if sass and route.endswith(".css") else None)

    def may_generate(self, route: str) -> str | None:
        plugins = " ".join(strings(self.settings.get("plugins")) + strings(self.settings.get("gems")))
        scripts = "".join(map(self.files.text, self.files.under(paths.join(self.root, "_plugins"))))
        is_listing = not paths.suffix(route) and (_MAKES_PAGES.search(plugins) or "Generator" in scripts)
        if is_listing or _PLUGIN_OUTPUT.search(route):
            return "a plugin may provide it"
        themed = "theme" in self.settings or "remote_theme" in self.settings
        return "the theme may provide it" if themed and re.match(r"/assets/.*\.(?:css|js)$", route) else None

    def included(self, page: str, name: str) -> list[str] | None:
        file = self.files.first_file(paths.join(self.root, f"_includes/{name}"), self.beside(page, name))
        if file and file.endswith(".html"):
            return None if _WRITES_ANCHORS.search(self.files.text(file)) else []
        return [file] if file else None

    def may_add_anchor(self, page: str, name: str) -> bool:
        """The page's layouts add theirs."""
        if page.endswith(".html") and "{" in self.files.text(page):
            return True
        templates = (
            file
            for folder in ("_layouts", "_includes")
            for file in self.files.under(paths.join(self.root, folder))
        )
        return name.startswith("markdown-toc") or any(
            f'id="{name}"' in self.files.text(file) for file in templates
        )


def _filled(pattern: str, kind: str, stem: str, folders: list[str], settings: Table) -> str:
    name = paths.name(stem)
    post = _POST.fullmatch(name) if kind == "posts" else None
    date = _DATE.match(string(settings, "date")) or post
    title = re.sub(r"[^\w.~!$&'()+,;=@]+", "-", string(settings, "slug") or (post["title"] if post else name))
    listed = strings(settings.get("categories")) + strings(settings.get("category"))
    words = listed if isinstance(settings.get("categories"), list) else " ".join(listed).split()
    values = {
        **({part: date[part].zfill(2) for part in ("year", "month", "day")} if date else {}),
        "categories": "/".join(dict.fromkeys(word.lower() for word in (*folders, *words))),
        "collection": kind,
        "path": paths.parent("/" + stem) if kind == "pages" else stem,
        "basename": name,
        "name": re.sub(r"[\W_]+", "-", name).lower(),
        "title": title,
        "slug": re.sub(r"[\W_]+", "-", title).lower(),
        "output_ext": ".html",
    }
    route = re.sub(r":(output_ext|[a-z]+)", lambda key: values.get(key[1], key[0]), pattern)
    return re.sub("/+", "/", "/" + route)

"""Generators that give each source file a route. A link names either a source or a route."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from polite_checker.extract.document import Written
from polite_checker.site import paths
from polite_checker.site.generators.served import ServedSite
from polite_checker.site.generators.site import Target, missing, needs_build
from polite_checker.site.settings_files import items, parse_settings, string, table


class RoutedSite(ServedSite):
    html_optional = True  # `/x` and `/x.html` are one page
    adds_prefix = True  # the generator puts the path prefix before a link that starts with a slash

    def routes_of(self, page: str) -> Iterable[str]:
        """A page's route, then any aliases. One that ends in a slash is a folder to relative links."""
        raise NotImplementedError

    def static_folders(self) -> Iterable[str]:
        """Those whose files are published as they are."""
        return [self.root]

    def source_folders(self) -> Iterable[str]:
        return [self.root]

    def by_source(self, source: str, path: str, written: Written) -> Target | None:
        """Settles a link that names a source file. None goes on to the routes."""
        if written is Written.HTML:
            return None
        target = self.beside(source, path)
        if self.files.is_file(target):
            return Target(target) if paths.is_within(target, self.root) else None
        if not paths.is_within(target, self.home):
            return None
        return self.absent(target) if paths.suffix(path) in self.page_suffixes else None

    def absent(self, file: str) -> Target:
        why = self.may_generate("/" + paths.below(file, self.root))
        return needs_build(file, why) if why else missing(file)

    def locate(self, source: str, path: str, written: Written) -> Target:
        if target := self.by_source(source, path, written):
            return target
        route = self.route_from(self.origin(source), path)
        if route is None and path.startswith("/") and self.adds_prefix:
            route = path
        if route is not None:
            return self.follow(route)
        # On a site that has its host to itself, a browser drops each `..` too many.
        at_top = self.adds_prefix and self.prefix == "/"
        page = self.page_at(paths.from_root(self.origin(source), path)) if at_top else None
        return page or needs_build(self.beside(source, path), "it leaves the site")

    def origin(self, source: str) -> str:
        if routes := self._routes.get(source):
            return routes[0]
        return "/" + paths.below(source, self._static_folder_of(source) or self.root)

    def publishes(self, path: str) -> bool:
        return self._static_folder_of(path) is not None

    def _static_folder_of(self, path: str) -> str | None:
        """Only one that holds nothing else. Among the sources, HTML may be the build's output."""
        folders = (folder for folder in self.static_folders() if paths.name(folder) in ("static", "public"))
        return next((folder for folder in folders if paths.is_within(path, folder)), None)

    def page_at(self, route: str) -> Target | None:
        if page := self._pages.get(self.key(route)):
            return Target(page)
        candidates = (
            paths.join(folder, route + ending)
            for folder in self.static_folders()
            for ending in ("", "/index.html", ".html")
        )
        file = self.files.first_file(*candidates)
        is_served = file and (paths.suffix(file) not in self.page_suffixes or self.publishes(file))
        return Target(file) if file and is_served else None

    def key(self, route: str) -> str:
        route = route.removesuffix("/index.html").rstrip("/")
        return route.removesuffix(".html").removesuffix("/index") if self.html_optional else route

    def redirect_rules(self) -> list[str]:
        files = (paths.join(folder, "_redirects") for folder in self.static_folders())
        return [line for file in files for line in self.files.text(file).splitlines()] + list(self._netlify())

    def _netlify(self) -> Iterator[str]:
        for folder in dict.fromkeys((self.home, self.files.repository(self.home) or self.home)):
            settings = parse_settings(self.files.text(paths.join(folder, "netlify.toml")), toml=True)
            for rule in map(table, items(settings.get("redirects"))):
                yield f"{string(rule, 'from')} {string(rule, 'to')} {rule.get('status', '')}"

    @cached_property
    def _routes(self) -> dict[str, list[str]]:
        files = (file for folder in self.source_folders() for file in self.files.under(folder))
        pages = (file for file in files if paths.suffix(file) in self.page_suffixes and self.owns(file))
        return {page: routes for page in pages if (routes := list(self.routes_of(page)))}

    @cached_property
    def _pages(self) -> dict[str, str]:
        aliases = {self.key(route): page for page, routes in self._routes.items() for route in routes[1:]}
        return aliases | {self.key(routes[0]): page for page, routes in self._routes.items()}


def folder_route(stem: str, indexes: Iterable[str] = ("index", "README")) -> str | None:
    """The route of the folder that a page stands for, given the page's path without its suffix."""
    folder, _, name = stem.rpartition("/")
    return f"/{folder}/".replace("//", "/") if name in indexes else None

"""The link sets. Each starts its sites and writes its documents."""

import random
from dataclasses import dataclass, field
from pathlib import Path

from fixtures_server import Answer, Hit, Site, Web, article
from fixtures_server.github import GitHub, Repository

_SECTIONS = "".join(f'<h2 id="part{n}">Part {n}</h2>' for n in range(10))
_DEAD_SHARE = 0.02


@dataclass
class Workload:
    web: Web
    folder: Path
    chance: random.Random
    environment: dict[str, str] = field(default_factory=dict)  # for polite-checker alone
    flags: list[str] = field(default_factory=lambda: ["--include-local"])
    lychee_flags: list[str] | None = field(default_factory=list)  # None: lychee does not run
    watched: list[Site] = field(default_factory=list)  # counted apart

    def host(self, slowest: float, **traits: object) -> Site:
        """Each has an address of its own, since lychee tells hosts apart by name alone."""
        number = len(self.web.sites)
        latency = self.chance.uniform(slowest / 5, slowest)
        return self.web.site(f"127.2.{number // 200}.{number % 200 + 1}", latency=latency, **traits)

    def pages(self, site: Site, count: int) -> list[str]:
        page = article(_SECTIONS, paragraphs=150)
        return [
            site.url(f"/guide/{n}", page if self.chance.random() > _DEAD_SHARE else None)
            for n in range(count)
        ]

    def write(self, urls: list[str]) -> None:
        self.chance.shuffle(urls)
        for start in range(0, len(urls), 50):
            text = "".join(f"- [a link]({url})\n" for url in urls[start : start + 50])
            (self.folder / f"page{start}.md").write_text(text)


def github(load: Workload) -> None:
    """2,000 links, 70% of them to GitHub, with a token."""
    forge = GitHub(load.web, latency=0.15, api_latency=0.5)
    urls = []
    for n in range(350):
        objects = {"main:src": "Tree", "main:README.md": "Blob"}
        repository = forge.add(Repository(f"team{n % 40}/tool{n}", numbers={7: "Issue"}, objects=objects))
        issue = 7 if load.chance.random() > 4 * _DEAD_SHARE else 8
        paths = ("", f"/issues/{issue}", "/tree/main/src", "/blob/main/README.md")
        urls += [forge.site.url(f"/{repository.name}{path}") for path in paths]
    for _ in range(120):
        urls += load.pages(load.host(0.4), 5)
    load.environment, load.watched = forge.environment, [forge.site, forge.api]
    load.write(urls)


def _ordinary_links(load: Workload, busiest: Site) -> list[str]:
    manual = load.pages(load.host(0.1), 100)
    urls = load.pages(busiest, 400) + [f"{url}#part{n}" for url in manual for n in range(4)]
    return urls + [
        url for _ in range(200) for url in load.pages(load.host(0.6), load.chance.choice((1, 1, 2, 6)))
    ]


def ordinary(load: Workload) -> None:
    """About 1,300 links: 400 on one host, a manual with anchors, and a long tail."""
    load.write(_ordinary_links(load, load.host(0.15)))


def strained(load: Workload) -> None:
    """The same, but the busiest host allows 10 requests a second, and one host never answers."""
    allowance, last = 30.0, 0.0

    def limit(hit: Hit) -> Answer | None:
        nonlocal allowance, last
        allowance, last = min(30, allowance + (hit.at - last) * 10), hit.at
        if allowance < 1:
            return Answer(429, headers={"Retry-After": "2"})
        allowance -= 1
        return None

    silent = load.host(0, guard=lambda _: Answer(fault="hang"))
    load.write(_ordinary_links(load, load.host(0.15, guard=limit)) + load.pages(silent, 10))


def wide(load: Workload) -> None:
    """20,000 links on 1,000 hosts."""
    load.write([url for _ in range(1000) for url in load.pages(load.host(0.3), 20)])


def offline(load: Workload) -> None:
    """A built site of 500 pages and 150,000 local links with anchors."""
    for n in range(500):
        hrefs = (f"p{load.chance.randrange(500)}.html#part{load.chance.randrange(10)}" for _ in range(300))
        links = "".join(f'<p><a href="{href}">more</a></p>\n' for href in hrefs)
        (load.folder / f"p{n}.html").write_text(str(article(_SECTIONS + links, paragraphs=200).body))
    load.flags = load.lychee_flags = ["--offline"]


def readme(load: Workload) -> None:
    """One short Markdown file, offline."""
    (load.folder / "README.md").write_text("# Widgets\n\n" + "[top](#widgets) <https://widgets.dev/>\n" * 30)
    load.flags = load.lychee_flags = ["--offline"]


def _flood(load: Workload, count: int) -> None:
    sites = [load.host(0, otherwise=Answer(type="application/pdf")) for _ in range(20)]
    load.write([sites[n % 20].url(f"/file/{n}") for n in range(count)])
    load.flags += ["--rate", "100000"]
    load.lychee_flags = None


def flood(load: Workload) -> None:
    """100,000 distinct URLs, with the rate limit raised."""
    _flood(load, 100_000)


def million(load: Workload) -> None:
    """1,000,000 distinct URLs, with the rate limit raised."""
    _flood(load, 1_000_000)


USUAL = [github, ordinary, strained, wide, offline, readme]
ON_REQUEST = [flood, million]

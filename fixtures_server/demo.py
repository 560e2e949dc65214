"""A small docs site whose links land in all five buckets."""

from pathlib import Path
from string import Template

from fixtures_server.answers import Answer, article, missing, on_head, page, redirect
from fixtures_server.web import Web

_DOCS = Path(__file__).with_name("demo_docs")


def build(web: Web, folder: Path) -> None:
    """Starts the sites, and writes docs that link to them into `folder`."""
    manual, blog, forum, shop = (web.site(latency=0.05) for _ in range(4))
    manual.url("/gears", article('<h2 id="sizes">Sizes</h2>'))
    manual.url("/springs", on_head(Answer(405), article()))
    manual.url("/v1/gears", redirect("/gears"))
    manual.url("/cams", missing())
    blog.url("/launch", Answer(body=page("Widgets blog", "<h1>Sorry, this page could not be found</h1>")))
    blog.url("/status", Answer(500))
    forum.url("/thread/42", Answer(429, headers={"Retry-After": "3600"}))
    shop.url("/parts", Answer(403, "<title>Just a moment...</title>", {"cf-mitigated": "challenge"}))
    origins = {"manual": manual.url(""), "blog": blog.url(""), "forum": forum.url(""), "shop": shop.url("")}
    (folder / "docs").mkdir(parents=True, exist_ok=True)
    (folder / "checker.toml").write_text('inputs = ["docs"]\ninclude_local = true\n')
    for source in _DOCS.iterdir():
        (folder / "docs" / source.name).write_text(Template(source.read_text()).substitute(origins))

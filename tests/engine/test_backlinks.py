"""Whole runs against real servers."""

import asyncio
from contextlib import closing
from datetime import timedelta
from pathlib import Path

import pytest
from msgspec.structs import replace

from fixtures_server.answers import Answer, article, at_first, missing, page, redirect
from polite_checker.config.load import load_config
from polite_checker.engine.backlinks import check_backlinks
from polite_checker.model.errors import CheckError
from polite_checker.store.store import Store

TARGET = "https://widgets.dev/guide"


def cites(href=TARGET):
    return f'<p>More is in <a href="{href}" rel="nofollow">the guide</a>.</p>'


@pytest.fixture
def site(web):
    return web.site()


@pytest.fixture
def sheet(project, brisk, web):
    async def checking(content, stop=None, **settings):
        project({"links.csv": content})
        config = load_config(**{"rate": 1000, **settings})
        return await check_backlinks("links.csv", config, stop=stop, resolver=web.resolve)

    return checking


@pytest.fixture
def one(sheet, site):
    """Checks one claim about /story, which follows the script."""

    async def checking(script, target=TARGET, **settings):
        report = await sheet(f"page,target\n{site.url('/story', script)},{target}\n", **settings)
        return report.backlinks[0]

    return checking


def outcome(backlink):
    return backlink.state, backlink.latest.reason


async def test_a_verified_link_comes_with_its_evidence(one, site):
    backlink = await one(redirect(site.url("/moved", article(cites()))))
    now = backlink.latest
    assert (backlink.page, now.final_url) == (site.url("/story"), site.url("/moved"))
    assert (now.state, now.transport, now.status, now.body) == ("verified", "answered", 200, "article")
    assert (now.link.text, now.link.rel, backlink.last_verified) == ("the guide", ("nofollow",), now)


async def test_a_login_page_in_place_of_the_article_is_unknown(one):
    form = '<article><h1>Sign in</h1><form><input name="user"><input type="password"></form></article>'
    assert outcome(await one(Answer(body=page("Sign in", form)))) == ("unknown", "login-wall")


async def test_a_link_in_the_comments_only_is_not_found(one):
    comments = f'<section class="comments">{cites()}</section>'
    assert outcome(await one(article(comments))) == ("link-not-found", "outside-body")


async def test_a_relative_url_means_what_it_means_from_the_final_url(one, site, web):
    moved = redirect(web.site().url("/new/story", article(cites("/guide") + cites("guide"))))
    assert outcome(await one(moved, site.url("/guide"))) == ("link-not-found", "not-in-body")
    assert (await one(moved, web.sites[1].url("/new/guide"))).state == "verified"


async def test_the_target_as_part_of_another_url_is_not_found(one):
    longer = cites(TARGET + "-2") + cites(TARGET + "/more") + cites("https://other.dev/widgets.dev/guide")
    assert outcome(await one(article(longer))) == ("link-not-found", "not-in-body")


async def test_a_body_rendered_by_script_is_unknown(one):
    shell = page("Widgets", '<article id="root"></article><script src="/app.js"></script>')
    backlink = await one(Answer(body=shell))
    assert outcome(backlink) in {("unknown", "script-shell"), ("unknown", "script-rendered")}


async def test_a_complete_body_without_the_link_is_not_found(one):
    now = (await one(article())).latest
    assert (now.state, now.body_found, now.link_found) == ("link-not-found", True, False)


async def test_a_404_and_then_a_200_on_recheck_is_verified(one, site):
    assert (await one(at_first(1, missing(), article(cites())))).state == "verified"
    assert [hit.status for hit in site.hits("/story")] == [404, 200]


async def test_a_timeout_after_a_verified_run_is_unknown_and_keeps_the_earlier_evidence(one):
    before = await one(article(cites()))
    backlink = await one(Answer(fault="hang"), timeout=0.1, tries=1)
    assert (*outcome(backlink), backlink.latest.transport) == ("unknown", "timeout", "timeout")
    assert backlink.last_verified == before.latest


async def test_a_page_that_stays_missing_is_suspected_of_removal(one, site):
    assert outcome(await one(missing(410))) == ("missing-observed", "gone")
    assert site.methods("/story") == ["GET", "GET"]
    assert (await one(missing())).state == "missing-observed"
    with closing(Store.open(Path.cwd())) as store:
        memory = store.backlink(key := f"{site.url('/story')} {TARGET} 1")
        store.save_backlink(key, replace(memory, missing_since=memory.missing_since - timedelta(days=2)))
    assert (await one(missing())).state == "removal-suspected"


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        (Answer(403), "forbidden"),
        (Answer(500), "server-error"),
        (Answer(body=b"%PDF-1.7", type="application/pdf"), "not-html"),
        (Answer(body=page("Page not found", "<article><h1>Page not found</h1></article>")), "soft-404"),
        (
            Answer(raw=b"HTTP/1.1 200 OK\r\nContent-Length: 99999\r\n\r\n" + article().body.encode()),
            "cut-short",
        ),
    ],
)
async def test_what_keeps_the_article_from_us_is_unknown_even_if_accepted(one, site, answer, reason):
    assert outcome(await one(answer, domains={site.host: {"accept": [403]}})) == ("unknown", reason)


async def test_robots_txt_and_exclusions_are_obeyed(one, site):
    assert outcome(await one(article(), exclude=[site.url("/*")])) == ("unknown", "excluded")
    site.url("/robots.txt", Answer(body="User-agent: *\nDisallow: /", type="text/plain"))
    assert outcome(await one(article())) == ("unknown", "robots-txt")
    assert not site.hits("/story")


async def test_a_page_is_fetched_once_and_a_row_overrides_the_domains_selector(sheet, site):
    url = site.url("/story", article(f'<div id="a">{cites()}</div>'))
    rows = f"page,target,selector\n{url},{TARGET},\n{url}#top,{TARGET},#a\n"
    report = await sheet(rows, domains={site.host: {"selector": "#absent"}})
    assert [backlink.latest.reason for backlink in report.backlinks] == ["selector-failed", "in-body"]
    assert site.methods("/story") == ["GET"]


async def test_no_password_reaches_the_report_or_the_store(sheet, site):
    url = site.url("/story", article(cites("/guide"))).replace("//", "//me:hunter22@")
    report = await sheet(f"page,target\n{url},{site.url('/guide')}\n")
    assert report.backlinks[0].state == "verified"
    assert "hunter22" not in repr(report)
    assert b"hunter22" not in Path(".polite-checker/history.sqlite3").read_bytes()


async def test_a_stopped_run_says_so_and_still_shows_what_was_last_verified(one, sheet, site):
    await one(article(cites()))
    (stop := asyncio.Event()).set()
    report = await sheet(f"page,target\n{site.url('/story')},{TARGET}\n", stop)
    assert (report.interrupted, outcome(report.backlinks[0])) == (True, ("unknown", "out-of-time"))
    assert report.backlinks[0].last_verified


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
async def test_a_sheet_is_read_in_the_encodings_that_spreadsheets_write(sheet, site, encoding):
    url = site.url("/story", article(cites(), title="Un café très serré"))
    report = await sheet(f"page,target,marker\n{url},{TARGET},café très serré\n".encode(encoding))
    assert report.backlinks[0].state == "verified"


@pytest.mark.parametrize(
    ("content", "settings", "cause"),
    [
        (b"PK\x03\x04", {}, "links.csv: it is a workbook"),
        ("page,target\na,b", {}, "links.csv: line 2: `page` must be"),
        ("", {"offline": True}, "offline"),
        ("", {"domains": {"a.dev": {"selector": "div["}}}, "not a CSS selector"),
    ],
)
async def test_a_run_that_cannot_start_names_the_cause(sheet, content, settings, cause):
    with pytest.raises(CheckError, match=cause):
        await sheet(content, **settings)

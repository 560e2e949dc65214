import json
import re
from base64 import b64encode
from hashlib import sha256
from html.parser import HTMLParser

from hypothesis import given

from polite_checker.model.observation import Exchange
from polite_checker.model.report import HostLoad
from polite_checker.model.verdict import Reason
from polite_checker.report import html
from polite_checker.report.escaping import printable
from tests.report.samples import ONE_OF_EACH, hostile, hostile_text, link, written


def elements(page):
    found, parser = [], HTMLParser()
    parser.handle_starttag = lambda tag, attributes: found.append((tag, attributes))
    parser.feed(page)
    return found


def data_of(page):
    return json.loads(re.search(r'type="application/json">(.*?)</script>', page, re.DOTALL)[1])


def test_the_page_loads_nothing_and_its_policy_admits_only_its_own_style_and_script():
    page = written("html", *ONE_OF_EACH)
    assert not [name for _, attributes in elements(page) for name, _ in attributes if name in ("src", "href")]
    assert "default-src 'none'" in page
    for tag in ("style", "script"):
        source = re.search(f"<{tag}>(.*?)</{tag}>", page, re.DOTALL)[1]
        assert f"{tag}-src 'sha256-{b64encode(sha256(source.encode()).digest()).decode()}'" in page


def test_every_element_that_the_script_asks_for_is_there():
    page = written("html")
    assert set(re.findall(r'byId\("(.*?)"\)', page)) == set(re.findall(r' id="(.*?)"', page))


def test_a_link_carries_its_requests_and_places():
    broken = link(requests=(Exchange("GET", "https://a.dev/gone", 404, seconds=0.25, note="again"),))
    [row] = data_of(written("html", broken))["links"]
    assert row["requests"] == ["GET https://a.dev/gone → 404 in 250 ms (again)"]
    assert row["places"] == ["docs/a.md:3:7"]


def test_the_chart_starts_with_the_most_troubled_host():
    links = link("docs/b.md", Reason.FOUND), link("https://z.dev/1"), link("https://z.dev/2", Reason.FOUND)
    assert data_of(written("html", *links, hosts=(HostLoad("z.dev", 4, 1, 2.0),)))["hosts"] == [
        ["z.dev", [1, 0, 0, 0, 1, 0], "4 requests in 2.0 s, 1 slow-down"],
        ["local files", [0, 0, 0, 0, 1, 0], ""],
    ]


def test_past_its_limit_the_page_keeps_the_most_urgent_links_and_says_so(monkeypatch):
    monkeypatch.setattr(html, "MOST_LINKS", 2)
    page = written("html", *reversed(ONE_OF_EACH))
    assert [row["reason"] for row in data_of(page)["links"]] == ["not-found", "server-error"]
    assert "Only the 2 most urgent links" in page


@given(hostile_text)
def test_no_text_becomes_an_element_or_ends_the_data(text):
    page = hostile("html", text)
    assert elements(page) == elements(hostile("html", "plain"))
    assert data_of(page)["links"][0]["url"] == printable(text)

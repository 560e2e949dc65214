import pytest
from hypothesis import given
from hypothesis import strategies as st

from polite_checker.extract.bare_urls import find_bare_urls
from polite_checker.model.verdict import Reason
from polite_checker.verdict.hrefs import resolve_href


def urls(text, *span):
    return [url for _, url in find_bare_urls(text, *span)]


@pytest.mark.parametrize(
    "prose",
    [
        *("See @.", "@, and", "**@**", "_@_", "@?!", "@\\\n", "@)))", "@(", "@—or not", "@…", "@\u00a0x"),
        *("(see @)", "(@),then", "[@]", "{@}", "<@>", '"@"', "'@'s", "“@”", "«@»", "`@`", "|@|b|"),
        *("@，然后", "（@）", "见@。", "@&nbsp;and", "@&copy;", "&lt;@&gt;", "@<br>", "@</a>"),
    ],
)
@pytest.mark.parametrize("url", ["https://a.dev/guide", "https://a.dev", "http://a.dev/Cam_(disc)"])
def test_the_prose_around_a_url_is_left_out(prose, url):
    assert list(find_bare_urls(prose.replace("@", url))) == [(prose.index("@"), url)]


@pytest.mark.parametrize(
    "url",
    [
        "https://a.dev/q?a[]=1&b=2#c",
        "https://a.dev/css?family=A|B",
        "https://a.dev/O'Neil,1;2",
        "https://a.dev/s?q=(business))+ok",
        "https://a.dev/wiki/链接",
        "https://bücher.dev/",
        "https://例子.中国/",
        "https://www.abc例子.com/",
        "http://[::1]:8000/x",
        "https://me:pa,ss!@a.dev:8443/x",
        "HTTPS://A.DEV/X",
        "https://web.archive.org/web/2020/https://a.dev/",
    ],
)
def test_a_url_keeps_what_belongs_to_it(url):
    assert urls(f"Read {url} now, or write to me@a.dev.") == [url]


@pytest.mark.parametrize(
    "url",
    [
        "https://a.dev/<name>/x",
        "https://a.dev/v<your version>",
        "https://<host>/x",
        "https://a.dev/{{ page.url | escape }}/x",
        "https://{{ host | default(x) }}/x",
        "https://a.dev/{% raw %}",
        "https://a.dev/${VERSION}/",
        "https://a.dev/{id}",
        "https://a.dev/<%= id %>",
    ],
)
def test_a_placeholder_stays_so_that_the_url_is_skipped(url):
    assert urls(f"Open {url}.") == [url]
    assert resolve_href(url).reason is Reason.TEMPLATE


@pytest.mark.parametrize(
    "prose",
    ["http://", "https://, or", "https://...", "'https://'", "xhttp://a.dev", "git+https://a.dev/x.git"],
)
def test_prose_that_is_no_web_address_gives_nothing(prose):
    assert urls(prose) == []


def test_a_host_name_ends_where_it_can_go_no_further():
    assert urls("https://a.dev,https://b.dev's 请看https://c.dev的文档") == [
        f"https://{x}.dev" for x in "abc"
    ]


def test_only_a_placeholder_reaches_past_the_range():
    text = "https://a.dev/1 https://a.dev/2/<id> https://a.dev/345"
    assert urls(text, 1, text.index("<")) == ["https://a.dev/2/<id>"]
    assert urls(text, text.index(">"), len(text) - 2) == ["https://a.dev/3"]


@given(
    st.lists(st.sampled_from(["https://", "a.dev", "{{", "}}", "<x>", "&gt;", *"/()[]'|. ,的@\\"])).map(
        "".join
    )
)
def test_urls_are_ordered_slices_of_the_text(text):
    reached = 0
    for offset, url in find_bare_urls(text):
        assert offset >= reached
        assert text.startswith(url, offset)
        assert len(url) > len("https://")
        reached = offset + len(url)

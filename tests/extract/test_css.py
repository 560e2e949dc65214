import pytest
from hypothesis import given
from hypothesis import strategies as st

from polite_checker.extract.css import read_css
from polite_checker.extract.document import Use


@pytest.mark.parametrize(
    ("css", "hrefs"),
    [
        ("a{background:url(a.png),URL( 'b c.png' ),url( c.png )}", ["a.png", "b c.png", "c.png"]),
        ('@import "a.css" layer(x);@import url(b.css);a{content:"no"}', ["a.css", "b.css"]),
        ("@import url(https://a.dev/css?w=400;700);", ["https://a.dev/css?w=400;700"]),
        (
            'a{b:-webkit-image-set("a.png" 1x,url(b.png) type("image/png"),"c.png")}',
            ["a.png", "b.png", "c.png"],
        ),
        ('@font-face{src:url("a.woff") format("woff"),local("No")}', ["a.woff"]),
        (r"a{b:url(a\(1\).png);c:url('caf\e9 .png');d:url(\110000)}", ["a(1).png", "café.png", "\ufffd"]),
        ("a{b:url(//a.dev/*/x.png)} /* url(no) */ b{c:url(yes)} /* url(no)", ["//a.dev/*/x.png", "yes"]),
        ('@namespace svg url(http://a.dev/ns);@namespace "no";a{b:url(yes)}', ["yes"]),
        ("@supports (mask:url(no)){a{b:url(yes)}}", ["yes"]),
        ('a{fill:url(#id);b:url();c:url("");content:"url(no)";d:my-url(no)}', []),
        ("a{content:'open\n}.it\\'s{b:url(yes)}", ["yes"]),
    ],
)
def test_only_what_a_browser_would_load_is_a_link(css, hrefs):
    assert [use.href for use in read_css(css).uses] == hrefs


def test_a_link_stands_at_its_first_character():
    assert read_css('a {\r\n  b: url("a.png");\r\n}').uses == (Use("a.png", 2, 11),)


@given(st.lists(st.sampled_from(["url(", "@import", "image-set(", "/*", "*/", *"\"'();a \n"])).map("".join))
def test_any_text_gives_links_that_it_holds(css):
    assert all(use.href and use.href in css for use in read_css(css).uses)

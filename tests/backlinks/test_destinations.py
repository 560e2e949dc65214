import pytest
from hypothesis import given
from hypothesis import strategies as st

from polite_checker.backlinks.destinations import Destination, wrapped_in
from polite_checker.verdict.hrefs import resolve_href

TARGET = "https://widgets.dev/a~b/%C3%A9?x=1&y=a+b"


def compared(href):
    ours, theirs = Destination.of(TARGET), Destination.of(resolve_href(href))
    return ours.differences(theirs) if ours.place == theirs.place else None


@pytest.mark.parametrize(
    ("href", "differences"),
    [
        ("HTTPS://Widgets.dev.:443/x/../a%7eb/é?y=a%20b&x=1#:~:text=hi", ()),
        (TARGET.replace("https", "http"), ("scheme",)),
        (TARGET.replace("//", "//www."), ("www",)),
        (TARGET.replace("?", "/?"), ("slash",)),
        (TARGET + "&z", ("query",)),
        (TARGET + "#top", ("fragment",)),
    ],
)
def test_destinations_differ_by_part_and_never_by_spelling(href, differences):
    assert compared(href) == differences


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (".dev", ".dev.evil.dev"),
        (".dev", ".dev@evil.dev"),
        (".dev", ".dev:8443"),
        ("//", "//not"),
        ("//", "//docs."),
        ("?", "/more?"),
        ("a~b", "A~B"),
        ("b/", "b%2F"),
    ],
)
def test_another_host_or_path_is_another_place(old, new):
    assert compared(TARGET.replace(old, new)) is None


@pytest.mark.parametrize(
    "wrapper",
    [
        "https://out.dev/?u=https://widgets.dev/a&id=1",
        "https://out.dev/?u=https%3a%2f%2fwidgets.dev%2fa#x",
        "https://archive.dev/web/2020/https://widgets.dev/a",
    ],
)
def test_a_wrapper_gives_up_the_url_that_it_carries(wrapper):
    assert "https://widgets.dev/a" in wrapped_in(wrapper)


@given(
    st.lists(st.sampled_from(["http://", "https%3A", "%2F", "%", "%ff", "[", "?", "#", "&", "@", "a", "/"]))
)
def test_any_url_can_be_taken_apart(pieces):
    url = resolve_href("https://out.dev/" + "".join(pieces))
    assert all(Destination.of(each).place is not None for each in (url, *wrapped_in(url)))

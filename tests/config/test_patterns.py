from fnmatch import fnmatchcase

import pytest
from hypothesis import given
from hypothesis import strategies as st

from polite_checker import load_config
from polite_checker.config.patterns import exclusions, remapped


@given(st.text("ab/*"), st.text("ab/"))
def test_a_star_matches_any_text(pattern, link):
    assert exclusions((pattern,))(link) == fnmatchcase(link, pattern)


@pytest.mark.parametrize(
    ("pattern", "url", "excluded"),
    [
        ("https://Intranet.corp", "https://intranet.corp/", True),
        ("https://intranet.corp*", "https://intranet.corp/a", True),
        ("https://*.corp/*", "https://wiki.corp/a", True),
        ("https://a.dev/café?x=[1]", "https://a.dev/caf%C3%A9?x=[1]#part", True),
        ("https://a.dev/a", "https://a.dev/about", False),
        ("https://a.dev/a?b", "https://a.dev/axb", False),
    ],
)
def test_a_pattern_is_read_as_people_write_urls(project, pattern, url, excluded):
    assert exclusions(load_config(exclude=[pattern]).exclude)(url) is excluded


def test_the_longest_prefix_is_remapped():
    remap = {"https://a.dev/": "http://localhost/", "https://a.dev/api/": "build/"}
    assert remapped("https://a.dev/api/x", remap) == "build/x"
    assert remapped("https://b.dev/", remap) == "https://b.dev/"

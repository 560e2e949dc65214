import pytest

from polite_checker.verdict.hrefs import resolve_href, split_local


@pytest.mark.parametrize("href", ["{{ a }}/x", "$BASE/x", "$(base)/x", "%PUBLIC_URL%/x", "@PREFIX@/x"])
def test_a_variable_is_a_template(href):
    assert resolve_href(href).reason == "template"


@pytest.mark.parametrize("href", ["$id.md", "%C3%A9.md", "%EF%BC%81.md", "%EFx%BC.md", "@site/a.md"])
def test_a_name_that_only_looks_like_one_is_a_path(href):
    assert resolve_href(href) is None


def test_a_path_loses_its_line_breaks_as_in_a_browser():
    assert split_local("a/\n\tb%20c.html?q#x") == ("a/b c.html", "x")

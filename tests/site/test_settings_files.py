import pytest

from polite_checker.site.settings_files import front_matter, javascript_object, javascript_string

SCRIPT = """{ // path: 'comment'
  title: "path: 'text'", nested: { path: 'inner' }, computed: 'a' + b, 'path': `docs`,
} after: 'end',"""


def test_a_script_gives_the_plain_strings_of_one_object():
    assert javascript_object(SCRIPT, 0) == {"title": "", "nested": "", "computed": "", "path": "docs"}
    assert javascript_string(SCRIPT, "after") == "end"


@pytest.mark.parametrize(
    ("text", "settings"),
    [
        ("---\nslug: a\n---\nslug: b", {"slug": "a"}),
        ("---\ntitle: a: b\nslug:\n- a\n\n- b\nother: c\n---", {"slug": ["a", "b"]}),
        ("+++\nslug = 'a'\n+++", {"slug": "a"}),
        ("---\nslug: [\n---", {}),
        ("---\n\nProse.\nslug: a\n---", {}),
    ],
)
def test_front_matter_is_yaml_or_toml_and_never_fails(text, settings):
    assert front_matter(text, "slug") == settings

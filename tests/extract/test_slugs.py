import pytest

from polite_checker.extract import slugs


@pytest.mark.parametrize(
    ("heading", "slug"),
    [
        ("build.target", "build-target"),
        ("Foo & Bar", "foo-bar"),
        ("1. Intro", "intro"),
        ("Café déjà vu", "cafe-deja-vu"),
        ("snake_case API", "snake-case-api"),
        ("a -- b", "a-b"),
        ("中文 Title", "title"),
        ("What’s new?", "whats-new"),
    ],
)
def test_docutils_keeps_ascii_words_from_the_first_letter(heading, slug):
    assert slugs.docutils(heading) == slug


def test_github_keeps_combining_marks_and_mdbook_does_not():
    assert (slugs.github("⚠️ Note"), slugs.alphanumeric("⚠️ Note")) == ("\ufe0f-note", "-note")

import pytest

TREE = {
    "guide/install.md": "# ASGI transport\n# Index 9\n# JUnit reporter\n# Unused code lints\n# Before each",
    "news.html.gz": "",
}


@pytest.mark.parametrize(
    ("href", "suggestion"),
    [
        ("guide/instal.md", "guide/install.md"),
        ("Guide/Install.md#x", "guide/install.md#x"),
        ("guide/install", "guide/install.md"),
        ("guide/other.md", None),
        ("news.html", None),
        ("guide/install.md#asgitransport", "guide/install.md#asgi-transport"),
        ("guide/install.md#befor-each", "guide/install.md#before-each"),
        ("guide/install.md#unused-code", "guide/install.md#unused-code-lints"),
        ("guide/install.md#index-19", None),
        ("guide/install.md#agent-reporter", None),
    ],
)
def test_a_near_miss_gets_a_suggestion_and_another_name_gets_none(link, href, suggestion):
    found = link(TREE, "a.md", f"[a]({href})")
    assert (found.bucket, found.suggestion) == ("broken", suggestion)


def test_a_moved_document_is_found_by_its_name(surveyed):
    (only,) = surveyed({**TREE, "a.md": "[a](old/install.md)"}).settled
    assert only.suggestion == "guide/install.md"


def test_an_accent_stored_apart_is_found_or_suggested(link):
    found = link({"cafe\u0301.md": ""}, "a.md", "[a](caf\u00e9.md)")
    assert found.reason == "found" or found.suggestion == "cafe\u0301.md"  # as the file system has it


def test_only_the_first_of_very_many_misses_get_a_suggestion(surveyed):
    links = "".join(f"[a](installation-{number}.md)\n" for number in range(1_100))
    settled = surveyed({"installation.md": "", "a.md": links}).settled
    assert sum(link.suggestion is not None for link in settled) == 1_000

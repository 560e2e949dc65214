import pytest

TREE = {
    "book.toml": "[output.html.redirect]\n'/old.html' = 'b.html'",
    "src/b.md": "# a -- b\n{{#include ../part.md}}",
    "src/sub/README.md": "",
    "part.md": "# Included",
}


@pytest.mark.parametrize(
    ("markup", "outcome"),
    [
        ("[a](b.html#a--b)", "src/b.md"),
        ("[a](b.md#included)", "src/b.md"),
        ("[a](old.html)", "src/b.md"),
        ("[a](b.html#gone)", "missing-anchor"),
        ("[a](sub/index.html)", "src/sub/README.md"),
        ("[a](print.html)", "src/print.html"),
        ("[a](gone.html)", "missing-file"),
        ("[a](../std/index.html)", "needs-build"),
        ("[a](/elsewhere.html)", "needs-build"),
    ],
)
def test_where_a_link_leads(follow, markup, outcome):
    assert follow(TREE, "src/a.md", markup) == outcome


@pytest.mark.parametrize(("href", "outcome"), [("items.fn", "needs-build"), ("gone.md", "missing-file")])
def test_a_preprocessor_may_resolve_what_is_no_file_name(follow, href, outcome):
    assert follow({"book.toml": "[preprocessor.rules]"}, "src/a.md", f"[a]({href})") == outcome

import pytest

TREE = {
    "README.md": "# Setup",
    "docs/b.md": "## Setup\n{#extra}\n## Two",
    "docs/notes-v1.2.md": "",
    "docs/my file.md": "",
    "docs/images/a.png": "",
    "main.py": "",
    ".gitmodules": "path = vendor/lib",
}


@pytest.mark.parametrize(
    ("markup", "outcome"),
    [
        ("[a](b.md#setup)", "docs/b.md"),
        ("[a](b.md#Setup)", "docs/b.md"),
        ("[a](b.md#user-content-setup)", "docs/b.md"),
        ("[a](b.md#extra)", "docs/b.md"),
        ("[a](b.md?plain=1#L3-L4)", "docs/b.md"),
        ("[a](b.md#gone)", "missing-anchor"),
        ("[a](#typo)", "missing-anchor"),
        ("[a](#top)", "docs/a.md"),
        ("[a](B.md)", "missing-file"),
        ("[a](b)", "missing-file"),
        ("[a](notes-v1.2)", "missing-file"),
        ("[a](my%20file.md)", "docs/my file.md"),
        ("[a](images/)", "docs/images"),
        ("[a](../#setup)", "README.md"),
        ("[a](/main.py#anything)", "main.py"),
        ("[a](/guide/gone.md)", "missing-file"),
        ("[a](/guide/route)", "needs-build"),
        ("[a](b.html)", "needs-build"),
        ("[a](../../../issues)", "needs-build"),
        ("[a](../vendor/lib/a.md)", "needs-build"),
    ],
)
def test_where_a_link_leads(follow, markup, outcome):
    assert follow(TREE, "docs/a.md", markup) == outcome


def test_a_named_anchor_ignores_case_too(follow):
    assert follow({"b.md": '<a name="MiXed"></a>'}, "a.md", "[a](b.md#mixed)") == "b.md"

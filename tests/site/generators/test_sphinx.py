import pytest

TREE = {
    "docs/conf.py": "extensions = ['myst_parser']\nextlinks = {'issue': ('https://site.org/i/%s', '#%s')}",
    "docs/guide/b.rst": ".. _my-label:\n\nbuild.target\n============\n",
    "docs/logo.svg": "",
}


@pytest.mark.parametrize(
    ("markup", "outcome"),
    [
        (":doc:`guide/b`", "docs/guide/b.rst"),
        (":doc:`B </guide/b>`", "docs/guide/b.rst"),
        (":doc:`../guide/b`", "docs/guide/b.rst"),
        (":doc:`gone`", "missing-file"),
        (".. toctree::\n\n   guide/b", "docs/guide/b.rst"),
        ("`a <guide/b.html#build-target>`_", "docs/guide/b.rst"),
        ("`a <guide/b.html#gone>`_", "missing-anchor"),
        ("`a <guide/b.html#package.function>`_", "needs-build"),
        (".. image:: logo.*", "docs/logo.svg"),
        (".. image:: gone.png", "missing-file"),
        (":issue:`12`", "https://site.org/i/12"),
    ],
)
def test_where_a_link_leads(follow, markup, outcome):
    assert follow(TREE, "docs/a.rst", markup) == outcome


@pytest.mark.parametrize(
    ("markup", "outcome"),
    [
        ("{doc}`guide/b`", "docs/guide/b.rst"),
        ("[a](#my-label)", "docs/a.md"),
        ("[a](some-object)", "needs-build"),
        ("[a](gone.md)", "missing-file"),
    ],
)
def test_myst_reaches_documents_and_labels(follow, markup, outcome):
    assert follow(TREE, "docs/a.md", markup) == outcome


def test_a_link_in_an_included_file_may_start_from_the_page(surveyed):
    files = {"docs/news.md": "```{include} ../NEWS.md\n```", "NEWS.md": "[a](my-label) [b](gone.md)"}
    assert [each.url for each in surveyed(TREE | files).settled if each.bucket == "broken"] == ["gone.md"]


@pytest.mark.parametrize(
    ("conf", "href", "file"),
    [
        ("html_extra_path=['more']", "e.html", "docs/more/e.html"),
        ("html_extra_path = ['more/e.html']", "e.html", "docs/more/e.html"),
        ("html_static_path = ['more']", "_static/e.html", "docs/more/e.html"),
    ],
)
def test_files_that_the_build_copies_are_found(follow, conf, href, file):
    assert follow({"docs/conf.py": conf, file: ""}, "docs/a.rst", f"`a <{href}>`_") == file

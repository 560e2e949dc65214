import pytest

TREE = {
    "website/docusaurus.config.js": "{ baseUrl: '/', docs: { path: '../docs' } }",
    "website/versions.json": '["1.0"]',
    "website/versioned_docs/version-1.0/old.md": "",
    "docs/01-guide/02-setup.md": "import Part from './_part.mdx'\n\n# Title {#own}",
    "docs/01-guide/_part.mdx": "# Included",
    "docs/Named.md": "---\nid: by-id\n---",
    "docs/Moved.md": "---\nslug: /elsewhere\n---",
    "website/blog/2024-01-02-news.md": "",
    "website/src/pages/help.tsx": "",
    "website/static/img/a.png": "",
}


@pytest.mark.parametrize(
    ("markup", "outcome"),
    [
        ("[a](01-guide/02-setup.md#own)", "docs/01-guide/02-setup.md"),
        ("[a](guide/setup#included)", "docs/01-guide/02-setup.md"),
        ("[a](guide/setup#title)", "missing-anchor"),
        ("[a](by-id)", "docs/Named.md"),
        ("[a](Named)", "missing-file"),
        ("[a](gone.md)", "missing-file"),
        ('<Link to="/docs/next/elsewhere">a</Link>', "docs/Moved.md"),
        ("[a](/docs/old)", "website/versioned_docs/version-1.0/old.md"),
        ("[a](/docs/by-id)", "missing-file"),
        ("[a](/docs/0.9/old)", "needs-build"),
        ("[a](/docs/category/guide)", "needs-build"),
        ("[a](/blog/2024/01/02/news)", "website/blog/2024-01-02-news.md"),
        ("[a](/help)", "website/src/pages/help.tsx"),
        ("[a](/help#faq)", "needs-build"),
        ("[a](/img/a.png)", "website/static/img/a.png"),
        ("[a](@site/static/img/a.png)", "website/static/img/a.png"),
    ],
)
def test_where_a_link_leads(follow, markup, outcome):
    assert follow(TREE, "docs/a.md", markup) == outcome


FRENCH = "website/i18n/fr/docusaurus-plugin-content-docs/current/"


@pytest.mark.parametrize(
    ("markup", "outcome"),
    [
        ("[a](Moved.md)", "docs/Moved.md"),
        ("[a](by-id#nom)", FRENCH + "Named.md"),
        ("[a](/fr/docs/next/by-id#nom)", FRENCH + "Named.md"),
        ("[a](Named.md#name)", "missing-anchor"),
        ("[a](gone.md)", "missing-file"),
    ],
)
def test_a_translation_is_laid_over_the_original(follow, markup, outcome):
    assert follow(TREE | {"docs/a.md": "", FRENCH + "Named.md": "# Nom"}, FRENCH + "a.md", markup) == outcome


def test_quoted_keys_are_read_and_a_last_version_without_a_folder_is_the_current_docs(follow):
    tree = {
        "docusaurus.config.js": '{"docs": {"routeBasePath": "/"}}',
        "versions.json": '["2"]',
        "docs/b.md": "",
    }
    assert follow(tree, "blog/a.md", "[a](/b)") == "docs/b.md"


@pytest.mark.parametrize("href", ["/img/a.png", "../img/a.png"])
def test_static_html_links_into_the_site(follow, href):
    assert follow(TREE, "website/static/demo/index.html", f'<img src="{href}">') == "website/static/img/a.png"


def test_a_route_in_a_file_that_is_no_page_is_not_taken_for_a_path(follow):
    assert follow(TREE, "website/data/a.md", "[a](/docs/by-id)") == "needs-build"


@pytest.mark.parametrize(
    ("config", "outcome"),
    [
        ("{}", "missing-file"),
        ("{i18n: {locales: ['en']}}", "missing-file"),
        ("{i18n: {locales}}", "needs-build"),
    ],
)
def test_a_short_name_may_be_a_language_only_where_there_are_several(follow, config, outcome):
    assert follow({"docusaurus.config.js": config}, "docs/a.md", "[a](/docs/go)") == outcome

import pytest

TREE = {
    "mkdocs.yml": "site_url: https://site.org/v1/\nplugins: [redirects: {redirect_maps: {old.md: index.md}}]",
    "docs/index.md": "",
    "docs/guide/b.md": "# Foo & Bar\n--8<-- 'part.md'",
    "docs/api.md": "::: package.module",
    "docs/logo.png": "",
    "part.md": "# Included",
}


@pytest.mark.parametrize(
    ("markup", "outcome"),
    [
        ("[a](b.md#foo-bar)", "docs/guide/b.md"),
        ("[a](b.md#foo--bar)", "missing-anchor"),
        ("[a](b.md#included)", "docs/guide/b.md"),
        ("[a](../b/)", "docs/guide/b.md"),
        ("[a](b/)", "missing-file"),
        ("[a](gone.md)", "missing-file"),
        ("[a](../img/favicon.ico)", "needs-build"),
        ("[a](../logo.png)", "docs/logo.png"),
        ('<a href="../../logo.png">a</a>', "docs/logo.png"),
        ('<a href="../logo.png">a</a>', "missing-file"),
        ('<a href="b.md">a</a>', "missing-file"),
        ("[a](/v1/guide/b/)", "docs/guide/b.md"),
        ("[a](/v2/)", "needs-build"),
        ("[a](/v1/old/)", "docs/index.md"),
        ("[a](../api.md#package.module.f)", "needs-build"),
        ("[a](https://site.org/v1/gone/)", "https://site.org/v1/gone/"),
    ],
)
def test_where_a_link_leads(follow, markup, outcome):
    assert follow(TREE, "docs/guide/a.md", markup) == outcome


@pytest.mark.parametrize(
    ("settings", "markup", "outcome"),
    [
        ("use_directory_urls: false", "[a](b.html)", "docs/guide/b.md"),
        ("plugins: [gen-files]", "[a](gone.md)", "needs-build"),
        ("plugins: [blog]", "[a](/blog/2024/post/)", "needs-build"),
        ("plugins: [search]", "[a](/blog/2024/post/)", "missing-file"),
    ],
)
def test_settings_change_the_routes(follow, settings, markup, outcome):
    assert follow(TREE | {"mkdocs.yml": settings}, "docs/guide/a.md", markup) == outcome


def test_a_stated_address_is_checked_against_the_files(follow):
    tree = TREE | {"checker.toml": "site.url = 'https://site.org/v1/'"}
    assert follow(tree, "docs/a.md", "https://site.org/v1/guide/b/") == "docs/guide/b.md"


def test_a_missing_image_is_reported_where_the_author_meant_it(link):
    found = link(TREE, "docs/a.md", "![a](logos.png)")
    assert (found.url, found.suggestion) == ("docs/logos.png", "docs/logo.png")


@pytest.mark.parametrize(
    ("config", "href", "outcome"),
    [
        ("markdown_extensions: [toc: {separator: _}]", "guide/b.md#foo_bar", "docs/guide/b.md"),
        ("markdown_extensions: [toc: {separator: _}]", "guide/b.md#foo-bar", "missing-anchor"),
        ("site_name: a", "../part.md", "missing-file"),
        ("site_name: a", "../gone.md", "missing-file"),
        ("hooks: [hook.py]", "../../part.md", "needs-build"),
    ],
)
def test_the_config_decides(follow, config, href, outcome):
    assert follow(TREE | {"mkdocs.yml": config, "hook.py": "pass"}, "docs/a.md", f"[a]({href})") == outcome

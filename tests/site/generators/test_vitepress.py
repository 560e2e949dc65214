import pytest

TREE = {
    "docs/.vitepress/config.ts": "",
    "docs/guide/index.md": "",
    "docs/guide/b.md": "# build.target\n<!--@include: ./part.md-->",
    "docs/guide/part.md": "# Included",
    "docs/team.md": "<TeamPage />",
    "docs/packages/[name].md": "",
    "docs/public/logo.svg": "",
    "docs/public/_redirects": "/old /guide/b\n/v2/* /guide/:splat\n/u/:id /team",
}


@pytest.mark.parametrize(
    ("markup", "outcome"),
    [
        ("[a](b)", "docs/guide/b.md"),
        ("[a](./b.html)", "docs/guide/b.md"),
        ("[a](/guide/b.md#build-target)", "docs/guide/b.md"),
        ("[a](b#included)", "docs/guide/b.md"),
        ("[a](/old)", "docs/guide/b.md"),
        ("[a](/v2/b)", "docs/guide/b.md"),
        ("[a](../../../guide/b)", "docs/guide/b.md"),
        ("[a](b#buildtarget)", "missing-anchor"),
        ("[a](/guide/)", "docs/guide/index.md"),
        ("[a](/logo.svg)", "docs/public/logo.svg"),
        ("[a](/gone)", "missing-file"),
        ("[a](/u/1)", "needs-build"),
        ("[a](/packages/one)", "needs-build"),
        ("[a](/team#someone)", "needs-build"),
    ],
)
def test_where_a_link_leads(follow, markup, outcome):
    assert follow(TREE, "docs/guide/a.md", markup) == outcome


def test_a_slug_function_in_any_part_of_the_config_makes_anchors_unverifiable(follow):
    tree = TREE | {"docs/.vitepress/shared.ts": "defineConfig({ markdown: { anchor: { slugify } } })"}
    assert follow(tree, "docs/a.md", "[a](#Own)") == "needs-build"


@pytest.mark.parametrize(
    ("rewrites", "href", "outcome"),
    [
        ("{ 'guide/:rest*': ':rest*' }", "/b#build-target", "docs/guide/b.md"),
        ("{ 'guide/:page': 'v1/:page', }", "/v1/b.md", "docs/guide/b.md"),
        ("{ 'guide/:rest*': ':rest*' }", "/gone", "missing-file"),
        ("(id) => id", "/gone", "needs-build"),
    ],
)
def test_a_table_of_rewrites_moves_pages(follow, rewrites, href, outcome):
    tree = TREE | {"docs/.vitepress/config.ts": f"rewrites: {rewrites}"}
    assert follow(tree, "docs/guide/a.md", f"[a]({href})") == outcome


@pytest.mark.parametrize(
    ("template", "outcome"), [("<p>Hi</p>", "missing-anchor"), ('<p :id="a">', "needs-build")]
)
def test_a_component_excuses_an_anchor_only_if_it_may_write_one(follow, template, outcome):
    tree = TREE | {"docs/.vitepress/theme/TeamPage.vue": template}
    assert follow(tree, "docs/a.md", "[a](team#someone)") == outcome

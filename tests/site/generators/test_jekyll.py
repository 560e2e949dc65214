import pytest

TREE = {
    "_config.yml": "baseurl: /p\npermalink: pretty\ncollections:\n  docs: {permalink: '/manual/:path/'}",
    "a.md": "---\n---\n",
    "about.md": "---\npermalink: /us/\nredirect_from: /team\n---\n# Title\n{: #own}\n{% include part.md %}",
    "_docs/setup.md": "",
    "_posts/2024-01-02-news.md": "---\ncategories: Go\n---",
    "_includes/part.md": "# Included",
    "_layouts/page.html": '<main id="main">',
    "assets/style.scss": "",
}


@pytest.mark.parametrize(
    ("markup", "outcome"),
    [
        ("[a](about.md#own)", "about.md"),
        ("[a](/p/us/#included)", "about.md"),
        ("[a](../us/#main)", "needs-build"),
        ("[a](/team)", "about.md"),
        ("[a]({{ site.baseurl }}/us/)", "about.md"),
        ("[a]({{ '/us/' | relative_url }})", "about.md"),
        ("[a](../../p/us/)", "about.md"),
        ("[a](/us/#gone)", "missing-anchor"),
        ("[a](/about/)", "missing-file"),
        ("[a](/manual/setup/)", "_docs/setup.md"),
        ("[a]({% link _docs/setup.md %})", "_docs/setup.md"),
        ("[a]({% link _docs/gone.md %})", "missing-file"),
        ("[a](/go/2024/01/02/news/)", "_posts/2024-01-02-news.md"),
        ("[a]({% post_url 2024-01-02-news %})", "_posts/2024-01-02-news.md"),
        ("[a](/assets/style.css)", "assets/style.scss"),
        ("[a](/feed.xml)", "needs-build"),
    ],
)
def test_where_a_link_leads(follow, markup, outcome):
    assert follow(TREE, "a.md", markup) == outcome


def test_a_layout_may_become_any_page(follow):
    assert follow(TREE, "_layouts/post.html", '<img src="logo.png">') == "needs-build"

import pytest

from polite_checker.extract.markdown.reader import read_markdown


@pytest.mark.parametrize(
    ("text", "hrefs"),
    [
        ('[a](x "title") ![b](<y z>)', ["x", "y z"]),
        ("[![a](image)](page)", ["page", "image"]),
        (r"[a](x\_(1)&amp;y)", ["x_(1)&y"]),
        ("[a][R] [r][] [r]\n\n[r]: x\n[r]: y", ["x", "x", "x"]),
        ("<https://h.org/a> <me@h.org>", ["https://h.org/a", "mailto:me@h.org"]),
        ("See https://h.org/a_b_c_. (https://h.org/*d*/e)", ["https://h.org/a_b_c", "https://h.org/*d*/e"]),
        ("[https://h.org/text](x) <a href=y>https://h.org/text</a>", ["x", "y"]),
        ("| a |\n|---|\n| [a](x) |", ["x"]),
        ("a[^1]\n\n[^1]: [a](x)", ["x"]),
        ('<div>\n<img srcset="x 1x, y 2x">\n<a href="?a&copy=1&amp;b">\n</div>', ["x", "y", "?a&copy=1&b"]),
        ("`[a](x)`\n\n    [a](x)\n\n```\nhttps://h.org\n```", []),
        ("<!-- [a](x) <a href=y> -->\n\n<script>'<a href=z>'</script>", []),
        (r"\[a](x) [b]() <a :href='c'>", []),
        ("---\nurl: https://h.org\n---\n[a](x)", ["x"]),
        ("---\n\n[a](x)\n\n---", ["x"]),
        ("[//]: # (a comment)", []),
        ('[a]({{ site.url }}/x) ![b](/y/{{< param v >}} "t")', ["{{ site.url }}/x", "/y/{{< param v >}}"]),
        ("[a](<%= url %>) [b][r]\n\n[r]: {% link x %}", ["<%= url %>", "{% link x %}"]),
        ("`[a]({{ x }})` <!-- [a]({{ x }}) --> [a](my file.md)", []),
        ("$f[a](x)$ \\(g[a](x)\\)\n\n$$\nh[a](x)\n$$", []),
        ("[$a](x) and [$b](y) cost $5 [c](z) or $6, $A/[d](w.md)$", ["x", "y", "z", "w.md"]),
        ("(www.h.org/a). me@www.h.org /var/www.h.org www.h `www.h.org`", ["http://www.h.org/a"]),
        ("<p style='background: url(x)'>", ["x"]),
    ],
)
def test_links_are_those_that_github_shows(text, hrefs):
    assert [use.href for use in read_markdown(text).uses] == hrefs


@pytest.mark.parametrize(
    ("text", "anchor"),
    [
        ("Title\n=====", "title"),
        ("# [Link](x) and *em* `co de` <b>b</b> ##", "link-and-em-co-de-b"),
        ("# 🚀 Start", "-start"),
        ("# ![logo](a.png) Name", "-name"),
        ("# A &amp; B", "a--b"),
        ('<h2 align="center">Raw <i>one</i></h2>', "raw-one"),
        ("<a name=old></a>", "old"),
        ("text <span id='here'>", "here"),
        ("{#setup}\n# Title", "setup"),
        ("a[^note]\n\n[^note]: b", "fn-note"),
        ("a[^note]\n\n[^note]: b", "fn:1"),
    ],
)
def test_anchors_come_from_headings_ids_and_footnotes(text, anchor):
    assert anchor in read_markdown(text).anchors


def test_code_makes_no_anchor():
    assert not read_markdown("```\n# a {#b}\n```\n`<a id=c>`").anchors


@pytest.mark.parametrize(
    ("text", "warns"),
    [
        ("[a][gude]", True),
        ("[gude][]", True),
        ("[aside]", False),
        ("grid[row][col]", False),
        ("[1][2]", False),
        ("[a-z][0-9]", False),
    ],
)
def test_an_undefined_reference_is_noted_unless_the_brackets_mean_something_else(text, warns):
    assert bool(read_markdown(text).notes) == warns


def test_a_definition_that_nothing_uses_is_marked():
    assert [(use.href, use.unused) for use in read_markdown("[a]\n\n[a]: a.md\n[b]: b.md").uses] == [
        ("a.md", False),
        ("b.md", True),
    ]

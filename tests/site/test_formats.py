import gzip

import pytest

URL = "https://site.org/a"
SITEMAP = f"<urlset><url><loc>{URL}</loc></url></urlset>".encode()


@pytest.mark.parametrize(
    ("name", "content", "is_list"),
    [
        ("a.MD", f"[a]({URL}) `{URL}/code`", False),
        ("a.mdx", f'<Tabs>\n\n    <Link to="{URL}" />\n</Tabs>', False),
        ("a.htm", f'<a href="{URL}">{URL}/text</a>', False),
        ("a.rst", f"`a <{URL}>`_", False),
        ("a.ipynb", f'{{"cells": [{{"cell_type": "markdown", "source": "{URL}"}}]}}', False),
        ("a.css", f"a {{ background: url({URL}) }}", False),
        ("a.txt", f"See {URL}, and\nread it\nall.", False),
        ("a.txt", f"# {URL}/old\n{URL}\n", True),
        ("urls", f"{URL}\n", True),
        ("a.csv", f"name;url\na;{URL}\n", True),
        ("sitemap.xml", SITEMAP, True),
        ("sitemap.xml.gz", gzip.compress(SITEMAP, mtime=0), True),
    ],
)
def test_the_suffix_chooses_the_reader(surveyed, name, content, is_list):
    found = surveyed({name: content}, name)
    assert (list(found.remote), URL in found.listed) == ([URL], is_list)


@pytest.mark.parametrize(
    ("text", "is_list"),
    [(f"{URL}\n", True), (f"[a]({URL})", False), (f'<!doctype html>\n    <a href="{URL}">{URL}/text', False)],
)
def test_standard_input_is_a_list_or_markdown_or_html(surveyed, text, is_list):
    found = surveyed({}, "-", stdin=text.encode())
    assert [source.path for source in found.remote[URL]] == ["<stdin>"]
    assert (len(found.remote), URL in found.listed) == (1, is_list)


def test_standard_input_has_anchors_and_links_from_the_working_folder(surveyed):
    found = surveyed({"b.md": ""}, "-", stdin=b"# A\n[a](#a) [b](b.md) [c](#c)")
    assert [each.reason for each in found.settled] == ["found", "found", "missing-anchor"]


@pytest.mark.parametrize(
    ("encoding", "end"), [("utf-8", "\r"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("cp1252", "\n")]
)
@pytest.mark.parametrize(
    ("name", "text"), [("a.md", "# Café\né [a](#café)"), ("a.html", '<p id="café">\né <a href="#café">')]
)
def test_encodings_and_line_ends_change_nothing(surveyed, name, text, encoding, end):
    (only,) = surveyed({name: text.replace("\n", end).encode(encoding)}).settled
    assert (only.url, only.reason, str(only.sources[0])) == (f"{name}#café", "found", f"{name}:2:3")

import os
from pathlib import Path

import pytest

from polite_checker.model.errors import InputError
from polite_checker.site.files import PAGE_LIMIT, Files
from polite_checker.site.paths import absolute

NAMES = """README.md notes.txt main.py docs/a.md docs/deep/b.rst docs/c.html docs/._a.md docs/draft.md
.github/d.md .cache/e.md node_modules/p/f.md env/pyvenv.cfg env/g.md site/index.html site/_sources/h.rst"""
TREE = dict.fromkeys(NAMES.split(), "") | {".gitignore": "site/\n[\n", "docs/.gitignore": "*.md\n!a.md\n"}


@pytest.mark.parametrize(
    ("inputs", "documents"),
    [
        (".", ".github/d.md README.md docs/a.md docs/c.html docs/deep/b.rst"),
        ("site", "site/index.html"),
        ("docs/draft.md notes.txt", "docs/draft.md notes.txt"),
        ("*.md", "README.md"),
        ("*.txt", "notes.txt"),
        ("docs/**/*.rst", "docs/deep/b.rst"),
        ("{docs,none}/**/*.{rst,html}", "docs/c.html docs/deep/b.rst"),
        ("docs/*", "docs/a.md docs/c.html docs/deep/b.rst"),
        ("README.md ./README.md docs/../README.md *.md", "README.md"),
    ],
)
def test_inputs_stand_for_each_document_once(surveyed, inputs, documents):
    assert surveyed(TREE, *inputs.split()).documents == documents.split()


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ("gone.md", "gone.md: no such file or folder"),
        ("*.mdx", "matches no document"),
        ("code", "code: holds no Markdown"),
        ("", "not a file name"),
        ("binary.md", "binary.md: a binary file"),
        ("binary.html", "binary.html: a binary file"),
        ("bad.ipynb", "bad.ipynb: not a notebook"),
    ],
)
def test_an_input_that_gives_nothing_stops_the_check(surveyed, given, message):
    with pytest.raises(InputError, match=message):
        surveyed({"code/a.py": "", "binary.md": b"\0\1\2", "binary.html": b"\0\1\2", "bad.ipynb": "{"}, given)


def test_a_name_that_looks_like_a_glob_is_taken_as_it_is(surveyed):
    assert surveyed({"[id].md": "", "i.md": ""}, "[id].md").documents == ["[id].md"]


def test_excluded_paths_are_not_read_even_when_named(surveyed):
    files = {"checker.toml": 'exclude_paths = ["old/"]', "a.md": "", "old/b.md": ""}
    assert surveyed(files, ".", "old/b.md").documents == ["a.md"]


def test_test_data_is_passed_over_unless_named(surveyed):
    files = {"a.md": "", "tests/cases/broken.md": ""}
    found = surveyed(files)
    assert found.documents == ["a.md"]
    assert "tests/cases" in found.hints[0]
    assert surveyed(files, "tests").documents == ["tests/cases/broken.md"]


def test_one_bad_file_in_a_folder_is_a_warning(surveyed):
    found = surveyed({"a.md": "", "b.md": b"\0\1\2"})
    assert found.documents == ["a.md"]
    assert [(each.path, each.message) for each in found.warnings] == [
        ("b.md", "not read: a binary file, not text")
    ]


def test_a_page_beyond_the_limit_is_refused_and_its_anchors_are_unverifiable(surveyed, follow):
    with Path("huge.md").open("wb") as file:
        file.truncate(PAGE_LIMIT + 1)
    with pytest.raises(InputError, match="larger than the limit of 64 MB"):
        surveyed({}, "huge.md")
    assert follow({}, "a.md", "[a](huge.md#x)") == "anchor-unverifiable"


def test_a_folder_that_cannot_be_listed_condemns_nothing(surveyed, monkeypatch):
    def scandir(folder, real=os.scandir):
        if str(folder).endswith("locked"):
            raise PermissionError(13, "Permission denied")
        return real(folder)

    monkeypatch.setattr(os, "scandir", scandir)
    found = surveyed({"a.md": "[b](locked/b.md)", "locked/b.md": ""})
    assert [each.reason for each in found.settled] == ["our-trouble"]
    assert [each.path for each in found.warnings] == ["locked"]


def test_symlinks_neither_loop_nor_double_a_document(project, surveyed, symlink):
    project({"docs/a.md": ""})
    for name, target in {"docs/up": "..", "alias": "docs", "self.md": "self.md", "b.md": "docs/a.md"}.items():
        symlink(name, target)
    assert surveyed({}).documents == ["docs/a.md"]


def test_a_symlink_to_nothing_is_a_missing_file(link, symlink):
    symlink("b.md", "gone.md")
    assert link({}, "a.md", "[b](b.md)").detail == "a symlink to nothing"


def test_a_name_typed_in_another_case_takes_the_spelling_on_disk(project):
    project({"Docs/README.md": ""})
    assert Files().as_listed(absolute("docs/readme.md")) == absolute("Docs/README.md")

import os
import stat
from pathlib import Path

import pytest

from polite_checker.fix.files import NotWritableError, replace_file, writable_file, writable_roots


@pytest.fixture
def folder(project, monkeypatch):
    top = project({"mine/a.md": "old", "mine/.git/config": "old", "other/b.md": "old"})
    (top / "mine/out").symlink_to(top / "other")
    (top / "mine/git.md").symlink_to(top / "mine/.git/config")
    (top / "mine/alias.md").symlink_to("a.md")
    monkeypatch.chdir(top / "mine")
    return (top / "mine").resolve()


@pytest.mark.parametrize(
    ("path", "arguments"),
    [
        ("../other/b.md", []),
        ("out/b.md", ["."]),
        ("out/b.md", ["out"]),
        ("out/b.md", ["*/b.md"]),
        ("git.md", []),
    ],
)
def test_neither_a_symlink_nor_the_config_leads_out_of_the_project(folder, path, arguments):
    with pytest.raises(NotWritableError, match="outside the project"):
        writable_file(Path(path), writable_roots(folder, arguments))


@pytest.mark.parametrize("argument", ["../other", "../other/b.md", "../other/*.md"])
def test_the_user_may_name_a_file_outside_the_project(folder, argument):
    assert writable_file(Path("../other/b.md"), writable_roots(folder, [argument])).name == "b.md"


def test_a_symlink_within_the_project_stands_for_its_file(folder):
    assert writable_file(Path("alias.md"), [folder]) == folder / "a.md"


def test_a_read_only_file_is_left_alone(folder):
    (folder / "a.md").chmod(0o444)
    with pytest.raises(NotWritableError, match="read-only"):
        writable_file(Path("a.md"), [folder])


def test_a_replaced_file_keeps_its_mode(folder):
    path = folder / "a.md"
    path.chmod(0o750)
    mode = stat.S_IMODE(path.stat().st_mode)
    replace_file(path, b"old", b"new")
    assert (path.read_bytes(), stat.S_IMODE(path.stat().st_mode)) == (b"new", mode)


def test_a_file_that_changed_since_it_was_read_is_not_replaced(folder):
    with pytest.raises(NotWritableError, match="changed"):
        replace_file(folder / "a.md", b"older", b"new")
    assert (folder / "a.md").read_bytes() == b"old"


def test_a_full_disk_leaves_the_file_whole_and_nothing_beside_it(folder, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    before = set(folder.iterdir())
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match="No space"):
        replace_file(folder / "a.md", b"old", b"new")
    assert ((folder / "a.md").read_bytes(), set(folder.iterdir())) == (b"old", before)

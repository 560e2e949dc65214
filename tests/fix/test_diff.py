import re
import shutil
import subprocess

import pytest

from polite_checker.fix.diff import unified_diff
from polite_checker.fix.edits import Edit, edited


def edits_of(data):
    return [Edit(*old.span(), b"new") for old in re.finditer(rb"o\s*ld", data)]


def test_a_change_is_shown_with_three_lines_around_it():
    data = b"1\n2\n3\n4\nan old one\n5\n"
    assert unified_diff("a.md", data, edits_of(data)) == (
        b"--- a/a.md\n+++ b/a.md\n@@ -2,5 +2,5 @@\n 2\n 3\n 4\n-an old one\n+an new one\n 5\n"
    )


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.md", b"old"),
        ("my docs/café.md", b"\xef\xbb\xbfold old\r\nold\r\n\xe9\x0c\r\nlast"),
        ("a.md", b"old\rold\r"),
        ("a.rst", b"".join(b"o\n ld\n" + b"%d\n" % gap * gap for gap in range(10))),
    ],
)
def test_git_applies_the_diff(project, name, data):
    folder = project({name: data})
    subprocess.run(["git", "apply", "-"], input=unified_diff(name, data, edits_of(data)), check=True)
    assert (folder / name).read_bytes() == edited(data, edits_of(data)) == re.sub(rb"o\s*ld", b"new", data)


def test_a_file_name_cannot_add_lines_to_the_diff():
    assert unified_diff("a\nb", b"old", edits_of(b"old")).startswith(b'--- "a/a\\012b"\n')

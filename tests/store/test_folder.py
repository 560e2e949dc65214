"""The store's folder may be committed to a stranger's repository."""

import pytest

from polite_checker.model.errors import StoreError
from polite_checker.store.folder import STORE_PATH
from polite_checker.store.history import read_changes
from tests.store.samples import link, run

FILES = [".gitignore", *(STORE_PATH.name + suffix for suffix in ("", "-wal", "-shm", "-journal"))]


@pytest.mark.parametrize("place", [STORE_PATH.parent, *map(STORE_PATH.with_name, FILES)], ids=str)
def test_no_symbolic_link_leads_a_write_out_of_the_project(tmp_path, place):
    project, outside = tmp_path / "project", tmp_path / "outside"
    outside.mkdir()
    (project / place).parent.mkdir(parents=True)
    (project / place).symlink_to(outside if place == STORE_PATH.parent else outside / "file")
    (warning,) = run(project, link())[0].warnings
    assert "symbolic link" in warning
    assert not list(outside.iterdir())
    with pytest.raises(StoreError, match="symbolic link"):
        read_changes(project)


def test_the_project_itself_may_be_reached_through_a_symbolic_link(tmp_path):
    (tmp_path / "real").mkdir()
    (tmp_path / "alias").symlink_to(tmp_path / "real")
    assert run(tmp_path / "alias", link())[0].warnings == []


@pytest.mark.parametrize(
    "files",
    [
        {STORE_PATH.parent: "a file in place of the folder"},
        {STORE_PATH / "file": "a folder in place of the store"},
        {f"{STORE_PATH}-journal": b"names a super-journal" + bytes.fromhex("d9d505f920a163d7")},
    ],
)
def test_things_that_we_never_write_are_refused_and_left_alone(project, files):
    folder = project(files)
    before = sorted(folder.rglob("*"))
    assert len(run(folder, link())[0].warnings) == 1
    assert sorted(folder.rglob("*")) == before

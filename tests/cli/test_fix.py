import os

import pytest
from click.testing import CliRunner

from fixtures_server import Answer, article, missing, page, redirect
from polite_checker.cli.fix import fix
from polite_checker.engine import fix as engine
from polite_checker.model.errors import InputError


@pytest.fixture
def site(web):
    site = web.site()
    site.url("/new", article('<h2 id="part">Part</h2>'))
    site.url("/old", redirect("/new"))
    return site


@pytest.fixture
def fixing(project, brisk):
    return lambda *words: CliRunner().invoke(
        fix, [*words, "--include-local", "--rate=1000"], catch_exceptions=False
    )


def test_by_default_it_shows_a_diff_and_changes_nothing(project, site, fixing):
    old, new = site.url("/old#part"), site.url("/new#part")
    folder = project({"docs/a.md": f"[a]({old})\n"})
    result = fixing("docs")
    assert result.stdout == f"--- a/docs/a.md\n+++ b/docs/a.md\n@@ -1,1 +1,1 @@\n-[a]({old})\n+[a]({new})\n"
    assert (result.exit_code, result.stderr) == (0, "Would rewrite 1 link in 1 file. Add --write to do it.\n")
    assert (folder / "docs/a.md").read_text() == f"[a]({old})\n"


def test_write_changes_every_format_and_leaves_nothing_to_do(project, site, fixing):
    samples = {"a.md": "\ufeff[a][x]\r\n\r\n[x]: @\r\n", "b.html": '<a href="@">b</a>', "c.rst": "`c <@>`_\n"}
    folder = project({name: text.replace("@", site.url("/old")) for name, text in samples.items()})
    assert fixing("--write").stderr.endswith("Rewrote 3 links in 3 files.\n")
    for name, text in samples.items():
        assert (folder / name).read_bytes() == text.replace("@", site.url("/new")).encode()
    assert fixing("--write").stderr == "Found no moved links.\n"


def test_only_permanent_redirects_to_a_live_page_are_followed(project, site, fixing):
    site.url("/gone", missing())
    site.url("/soft", Answer(200, page("Page not found", "<h1>Page not found</h1>")))
    site.url("/temporary", redirect("/new", 302))
    urls = [site.url(f"/to{path}", redirect(path)) for path in ("/gone", "/soft", "/temporary")]
    project({"a.md": "\n".join([*urls, site.url("/old#absent")])})
    result = fixing()
    assert (result.exit_code, result.stdout) == (0, "")
    assert "Found 3 broken links" in result.stderr


def test_it_says_which_moved_links_it_left(project, site, fixing):
    conf = f'extensions = ["sphinx.ext.extlinks"]\nextlinks = {{"page": ("{site.url("/%s")}", None)}}'
    project({"docs/conf.py": conf, "docs/index.rst": "See :page:`old`.\n"})
    assert "docs/index.rst:1:12: not rewritten, since its URL is not written out" in fixing("--write").stderr


def test_a_config_cannot_make_it_write_outside_the_project(project, site, fixing, monkeypatch):
    folder = project({"mine/checker.toml": 'inputs = ["../other"]', "other/a.md": site.url("/old")})
    monkeypatch.chdir(folder / "mine")
    assert "outside the project" in fixing("--write").stderr
    assert (folder / "other/a.md").read_text() == site.url("/old")


def test_a_file_that_cannot_be_written_is_named_and_fails_the_run(project, site, fixing, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    project({"a.md": site.url("/old")})
    monkeypatch.setattr(os, "fsync", full)
    result = fixing("--write", "--no-cache")
    assert result.exit_code == 2
    assert "a.md:1:1: not rewritten, since the file cannot be changed (No space" in result.stderr


def test_wayback_says_why_a_dead_link_has_no_copy(project, site, fixing, monkeypatch):
    monkeypatch.setitem(engine.fix.__kwdefaults__, "wayback_api", site.url("/wayback"))
    project({"a.md": site.url("/gone")})
    assert f"a.md:1:1: {site.url('/gone')} is dead; not asked" in fixing("--wayback").stderr


@pytest.mark.parametrize("argument", ["-", "http://127.0.0.1:9/"])
def test_what_is_not_a_file_is_refused(fixing, argument):
    with pytest.raises(InputError, match="is not one"):
        fixing(argument)

import json
from pathlib import Path

from fixtures_server import article, missing, redirect


def test_init_writes_a_config_and_never_replaces_one(cli):
    assert cli("init").exit_code == 0
    assert "# allowlist" in Path("checker.toml").read_text()
    Path("checker.toml").write_text("rate = 1")
    assert (cli("init").exit_code, Path("checker.toml").read_text()) == (2, "rate = 1")


def test_explain_lists_every_request_that_the_host_saw(web, cli):
    site = web.site()
    result = cli("explain", site.url("/old", redirect("/gone")))
    assert result.exit_code == 1
    assert "not-found" in result.stdout
    assert result.stdout.count("GET ") + result.stdout.count("HEAD ") >= len(site.log) == 7


def test_history_says_when_a_link_died(web, cli):
    site = web.site()
    url = site.url("/a", article())
    assert cli("history").exit_code == 2
    cli("check", url)
    site.url("/a", missing())
    cli("check", url)
    assert url in cli("history").stdout
    timeline = json.dumps(json.loads(cli("history", url, "--format", "json").stdout))
    assert timeline.index('"found"') < timeline.index('"not-found"')

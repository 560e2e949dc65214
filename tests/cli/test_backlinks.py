import csv
import json

import pytest

from fixtures_server.answers import Answer, article, missing

TARGET = "https://widgets.dev/guide"
HOSTILE = "=cmd()\x1b[2J ##[error]"


@pytest.fixture
def site(web, project):
    site = web.site()
    answers = [
        article(f'<p><a href="{TARGET}" rel="ugc">{HOSTILE}</a></p>'),
        article(),
        Answer(403),
        missing(),
    ]
    rows = (f"{site.url(f'/{number}', answer)},{TARGET}\n" for number, answer in enumerate(answers))
    project({"links.csv": "page,target\n" + "".join(rows), "checker.toml": "rate = 1000"})
    return site


def test_findings_go_to_a_review_list_and_fail_nothing(cli, site):
    result = cli("backlinks", "links.csv")
    assert result.exit_code == 0
    assert result.stdout.count("To review") == 3
    assert "links.csv:3" in result.stdout
    assert result.stdout.endswith(
        "4 backlinks: 1 verified, 1 unknown, 1 missing-observed, 1 link-not-found.\n"
    )
    assert "\x1b" not in result.stdout
    assert "##[" not in result.stdout


@pytest.mark.parametrize(
    ("state", "status"), [("link-not-found", 1), ("unknown", 1), ("removal-suspected", 0)]
)
def test_only_a_named_state_fails_the_run(cli, site, state, status):
    assert cli("backlinks", "links.csv", "--fail-on", state).exit_code == status


def test_one_run_writes_json_and_csv_with_the_last_verified_beside_the_latest(cli, site, tmp_path):
    cli("backlinks", "links.csv")
    site.url("/0", Answer(403))
    assert "last verified" in cli("backlinks", "links.csv", "--output", "a.json", "--output", "a.csv").stdout
    first, *others = json.loads((tmp_path / "a.json").read_bytes())["backlinks"]
    assert first.items() >= {"page": site.url("/0"), "target": TARGET, "reason": "forbidden"}.items()
    assert first["last_verified"]["link"]["text"] == HOSTILE
    assert all(other.keys() == first.keys() for other in others)
    row, *_ = csv.DictReader((tmp_path / "a.csv").read_text(encoding="utf-8").splitlines())
    assert (row["state"], row["status"], row["last_verified_rel"]) == ("unknown", "403", "ugc")
    assert row["last_verified_text"].startswith("'=cmd()")


@pytest.mark.parametrize("words", [["absent.csv"], ["."], ["links.csv", "--output", "links.csv"]])
def test_a_run_that_cannot_start_exits_with_2_and_asks_nothing(cli, site, words):
    result = cli("backlinks", *words)
    assert (result.exit_code, result.stdout, site.log) == (2, "", [])
    assert words[0] in result.stderr

import json
from pathlib import Path

import pytest

from fixtures_server import Answer, article, demo


@pytest.fixture
def docs(project):
    return project({"docs/a.md": "# A\n\n[gone](gone.md)\n"})


def test_the_demo_shows_all_five_buckets(web, project, cli):
    demo.build(web, project({}))
    result = cli("check", "--format", "json", "--rate", "1000")
    summary = {"broken": 3, "server-error": 1, "rate-limited": 1, "blocked": 1, "ok": 4, "skipped": 0}
    assert (json.loads(result.stdout)["summary"], result.exit_code) == (summary, 1)
    assert result.stderr.startswith("Hint: ")


def test_the_other_four_buckets_pass_unless_named(web, cli):
    site = web.site()
    urls = [
        site.url("/a", article()),
        site.url("/b", Answer(403)),
        site.url("/c", Answer(500)),
        "--rate=1000",
    ]
    assert cli("check", *urls).exit_code == 0
    assert cli("check", *urls, "--fail-on", "server-error").exit_code == 1


def test_standard_input_is_a_document(docs, cli):
    result = cli("check", "-", "--format", "json", input="[a](docs/a.md) [b](b.md)")
    assert [link["bucket"] for link in json.loads(result.stdout)["links"]] == ["broken", "ok"]


def test_one_run_writes_several_formats(docs, cli):
    result = cli("check", "docs", "--format", "junit", "--output", "out/one", "--output", "two.json")
    assert Path("out/one").read_text().startswith("<?xml")
    assert json.loads(Path("two.json").read_text())["summary"]["broken"] == 1
    assert "docs/a.md:3:1" in result.stdout


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("absent", "absent"),
        ("*.rst", "*.rst"),
        ("docs --rate 0", "rate"),
        ("docs --config absent.toml", "absent.toml"),
        ("docs --output docs", "it is a folder"),
        ("docs/a.md --output docs/a.md", "one of the inputs"),
        ("docs --output docs/a.md/report", "cannot write"),
        ("docs --format json --format csv", "Only one --format"),
    ],
)
def test_a_check_that_cannot_run_exits_2_and_says_why(docs, cli, words, message):
    result = cli("check", *words.split())
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


@pytest.mark.parametrize(
    ("env", "colored"),
    [({}, False), ({"FORCE_COLOR": "1"}, True), ({"FORCE_COLOR": "1", "NO_COLOR": "1"}, False)],
)
def test_output_is_plain_when_piped_and_no_color_wins(docs, cli, env, colored):
    assert ("\x1b" in cli("check", "docs", env=env).stdout) is colored


def test_under_github_actions_findings_are_annotated_and_json_stays_clean(docs, cli):
    env = {"GITHUB_ACTIONS": "true", "GITHUB_STEP_SUMMARY": "summary"}
    result = cli("check", "docs", "--format", "json", env=env)
    assert json.loads(result.stdout)["version"] == 1
    assert "::error file=docs/a.md,line=3" in result.stderr
    assert "gone.md" in Path("summary").read_text()


@pytest.mark.parametrize("inputs", [["docs"], []])
def test_a_report_never_replaces_a_document(docs, cli, inputs):
    assert cli("check", *inputs, "--output", "docs/a.md").exit_code == 2
    assert Path("docs/a.md").read_text().startswith("# A")


@pytest.mark.parametrize("name", ["links.md", "links.html", "links.txt", "links.csv", "links.xml"])
def test_an_earlier_report_is_replaced_and_its_links_are_not_checked(web, project, cli, name):
    project({"a.md": f"<{web.site().url('/gone')}>"})
    assert cli("check", "--include-local", "--output", name).exit_code == 1
    project({"a.md": "[top](#top)"})
    assert cli("check", "--include-local", "--output", name).exit_code == 0
    assert "/gone" not in Path(name).read_text(encoding="utf-8")


def test_a_report_never_replaces_a_document_with_a_rarer_suffix(project, cli):
    project({"docs/a.qmd": "# A"})
    assert (cli("check", "docs", "--output", "docs/a.qmd").exit_code, Path("docs/a.qmd").read_text()) == (
        2,
        "# A",
    )

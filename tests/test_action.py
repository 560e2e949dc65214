"""The action's check step and the pre-commit hook, run as their hosts would run them."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from fixtures_server import Answer, article

ROOT = Path(__file__).parents[1]
ACTION = yaml.safe_load((ROOT / "action.yml").read_text(encoding="utf-8"))
STEPS = ACTION["runs"]["steps"]
needs_bash = pytest.mark.skipif(os.name == "nt" or not shutil.which("bash"), reason="the step runs in bash")


def run_check_step(**inputs):
    [step] = [step for step in STEPS if step.get("id") == "check"]
    values = {f"inputs.{name}": spec["default"] for name, spec in ACTION["inputs"].items()}
    values |= {f"inputs.{name}": value for name, value in {"token": "", **inputs}.items()}
    values["steps.install.outputs.bin"] = str(Path(sys.executable).parent)
    environment = {name: values[expression.strip("${ }")] for name, expression in step["env"].items()}
    runner = {"GITHUB_ACTIONS": "true", "GITHUB_STEP_SUMMARY": str(Path("summary").absolute())}
    return subprocess.run(
        ["bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", step["run"]],
        env=os.environ | runner | environment,
        capture_output=True,
        encoding="utf-8",
        timeout=60,
    )


@pytest.fixture
def docs_with_nothing_broken(web, project):
    answers = [article(), Answer(500), Answer(429), Answer(403)]
    links = "".join(f"[link]({web.site().url('/page', answer)})\n" for answer in answers)
    project({"docs/index.md": links, "checker.toml": "tries = 1\ninclude_local = true\n"})


@needs_bash
def test_the_action_passes_when_only_the_other_four_buckets_occur(docs_with_nothing_broken):
    result = run_check_step(paths="docs")
    assert result.returncode == 0, result.stderr
    assert "0 broken · 1 server-error · 1 rate-limited · 1 blocked / unverifiable · 1 ok" in result.stdout
    assert "::error" not in result.stdout
    assert "No broken links" in Path("summary").read_text(encoding="utf-8")


@needs_bash
def test_the_action_fails_on_one_broken_link_and_leaves_a_store_to_cache(
    docs_with_nothing_broken, web, project
):
    project({"README.md": f"[gone]({web.site().url('/gone')})\n"})
    result = run_check_step(paths="README.md\ndocs\n", args="--timeout 5")
    assert result.returncode == 1, result.stderr
    assert re.findall(r"^::error file=(.*?),line=(\d+)", result.stdout, re.MULTILINE) == [("README.md", "1")]
    assert "1 broken link" in Path("summary").read_text(encoding="utf-8")
    [cached] = {step["with"]["path"] for step in STEPS if "actions/cache" in step.get("uses", "")}
    assert any(Path(cached.replace("${{ inputs.working-directory }}", ".")).iterdir())


@needs_bash
def test_neither_an_input_nor_a_file_in_the_repository_runs_as_code(project):
    planted = "open('planted', 'w')"
    project({"$(touch planted).md": "[a](#top)", "--crawl.md": "[b](#top)", "shlex.py": planted})
    result = run_check_step(paths="'$(touch planted).md' --crawl.md", args="--offline")
    assert result.returncode == 0, result.stderr
    assert "in 2 documents" in result.stdout
    assert not Path("planted").exists()


@needs_bash
def test_an_unclosed_quote_is_a_usage_error_and_not_a_broken_link(project):
    result = run_check_step(paths="it's.md")
    assert (result.returncode, result.stderr) == (2, "")
    assert "No closing quotation" in result.stdout


def test_no_expression_is_pasted_into_a_script():
    assert [step["id"] for step in STEPS if "${{" in step.get("run", "")] == []


def test_the_store_is_saved_after_a_failed_check():
    assert STEPS[-1]["uses"].startswith("actions/cache/save@")
    assert STEPS[-1]["if"].startswith("always()")


def test_the_manual_lists_the_actions_inputs():
    manual = (ROOT / "docs" / "ci.md").read_text(encoding="utf-8")
    assert re.findall(r"^\| `([a-z-]+)` \|", manual, re.MULTILINE) == list(ACTION["inputs"])


def test_the_hook_finds_a_renamed_heading_and_asks_no_host(cli, web, project):
    [hook] = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text(encoding="utf-8"))
    site = web.site()
    project(
        {"a.md": f"[b](b.md#old) <{site.url()}>", "b.md": "# New", "checker.toml": "include_local = true"}
    )
    result = cli(*shlex.split(hook["entry"])[1:])
    assert result.exit_code == 1
    assert "b.md#old" in result.stdout
    assert site.log == []

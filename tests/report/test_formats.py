import re
import subprocess
import sys
import unicodedata

import pytest
from hypothesis import given, settings

from polite_checker.model.report import Report
from polite_checker.model.verdict import Reason
from polite_checker.report.formats import FORMATS, render
from polite_checker.report.style import Style
from tests.report.samples import ATTACKS, ONE_OF_EACH, hostile, hostile_text, link, written


def assert_inert(name, text):
    output = hostile(name, text).encode().decode()
    controls = {c for c in set(output) if unicodedata.category(c) in ("Cc", "Zl", "Zp") or c == "\u202e"}
    assert controls == {"\n"}
    assert not re.search(r"##[a-z]*\[", output)
    commands = [line for line in output.splitlines() if line.lstrip().startswith("::")]
    assert len(commands) == (9 if name == "github" else 0)


@pytest.mark.parametrize("name", FORMATS)
def test_no_known_attack_reaches_a_terminal_or_runner(name):
    for attack in ATTACKS:
        assert_inert(name, attack)


@settings(max_examples=30)
@given(hostile_text)
def test_no_text_reaches_a_terminal_or_runner(text):
    for name in FORMATS:
        assert_inert(name, text)


@pytest.mark.parametrize("name", FORMATS)
def test_a_broken_link_is_shown_with_its_reason_and_file(name):
    output = written(name, *ONE_OF_EACH)
    assert all(part in output for part in ("https://a.dev/gone", "not-found", "docs/a.md"))


@pytest.mark.parametrize("name", FORMATS)
def test_a_url_given_as_an_argument_needs_no_place(name):
    assert "https://a.dev/gone" in written(name, link(sources=()))


@pytest.mark.parametrize("name", [name for name in FORMATS if name != "csv"])
def test_trouble_is_shown_wherever_it_fits(name):
    assert "There is no network" in written(name, trouble=("There is no network",))
    assert "interrupted" in written(name, trouble=("There is no network",), interrupted=True)


@pytest.mark.parametrize("name", ["json", "junit", "csv", "html"])
def test_formats_that_list_every_link_stream_it(name):
    report = Report(tuple(link(f"https://a.dev/{number}") for number in range(500)))
    assert sum(1 for _ in render(name, report, Style())) > 500


@pytest.mark.parametrize("name", ["text", "markdown", "junit", "sarif", "github", "html"])
def test_a_models_word_is_always_marked(name):
    assert "model-labelled" in written(name, link(reason=Reason.MODEL_DEAD, detail="a thin page"))


def test_an_unknown_format_is_refused_with_the_choices():
    with pytest.raises(ValueError, match="choose from text, json"):
        render("style", Report(()), Style())


def test_listing_the_formats_loads_none_of_them():
    code = "import sys, polite_checker.report.formats; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert "msgspec" not in loaded
    assert re.findall(r"polite_checker\.report\.\w+", loaded) == ["polite_checker.report.formats"]

import pytest
from hypothesis import given

from polite_checker.report.escaping import printable
from tests.report.samples import hostile_text


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("a\x1b[2Jb", r"a\x1b[2Jb"),
        ("one\r\ntwo\t", r"one\r\ntwo\t"),
        ("\x9b31m", r"\x9b31m"),
        ("photo\u202egpj.exe", r"photo\u202egpj.exe"),
        ("caf\udce9.md", r"caf\udce9.md"),
        ("::error::x", r"\x3a:error::x"),
        (" ::error::x", r"\x20\x3a:error::x"),
        ("a ##[error]x", r"a #\x23[error]x"),
        ("###vso[task.complete]", r"##\x23vso[task.complete]"),
    ],
)
def test_what_a_terminal_or_runner_would_obey_is_spelled_out(text, shown):
    assert printable(text) == shown


@pytest.mark.parametrize(
    "text",
    ["", "文档/Café.md", "می\u200cخواهم", "👩\u200d💻", "a\xa0b", "std::vec", "http://[::1]/", "## Title"],
)
def test_ordinary_text_is_left_alone(text):
    assert printable(text) == text


@given(hostile_text)
def test_escaping_twice_changes_nothing(text):
    assert printable(printable(text)) == printable(text)

import re

from hypothesis import given

from polite_checker.model.report import Past, Remark, Source
from polite_checker.model.verdict import Bucket
from polite_checker.report.style import Style
from tests.report.samples import NOW, ONE_OF_EACH, hostile, hostile_text, link, places, written


def annotations(output):
    """Read as the runner reads them: the level, the properties and the message."""
    commands = re.findall(r"^::(\w+) (.*?)::(.*)$", output, re.MULTILINE)
    return [
        (level, dict(p.split("=", 1) for p in pairs.split(",")), message)
        for level, pairs, message in commands
    ]


def test_only_broken_links_are_errors():
    found = annotations(written("github", *ONE_OF_EACH, warnings=(Remark("odd", "b.md"),)))
    assert [level for level, _, _ in found] == ["error", "warning", "notice", "notice", "notice"]


def test_an_annotation_names_its_file_from_the_repository_root():
    broken = link("https://a.dev/a%20b", sources=[Source("a,b:c.md", 3, 7)], detail="gone")
    assert written("github", broken, style=Style(repository_prefix="site")) == (
        "::error file=site/a%2Cb%3Ac.md,line=3,col=7,title=Link check%3A broken"
        "::https://a.dev/a%2520b - not-found: gone\n"
    )


def test_a_crawled_page_is_named_in_the_message_because_it_is_no_file():
    [(_, properties, message)] = annotations(
        written("github", link(sources=[Source("https://a.dev/", 3, 7)]))
    )
    assert "file" not in properties
    assert message.endswith("(at https://a.dev/:3:7)")


def test_the_ten_that_github_shows_cover_every_target_and_start_with_the_newly_broken():
    new = link("https://z.dev/", past=Past(Bucket.OK, NOW, None, "newly-broken"))
    output = written("github", link(sources=places(1400)), link("https://b.dev/"), new)
    targets = [message.split()[0] for _, _, message in annotations(output)]
    assert targets == ["https://z.dev/", "https://a.dev/gone", "https://b.dev/", *["https://a.dev/gone"] * 7]
    assert output.endswith("the report has the rest.\n")


def test_anchors_into_one_lost_page_do_not_crowd_out_another_target():
    anchors = [link(f"https://a.dev/gone#{number}") for number in range(20)]
    assert annotations(written("github", *anchors, link("https://b.dev/")))[1][2].startswith("https://b.dev/")


@given(hostile_text)
def test_no_text_adds_a_property_or_a_line_break(text):
    for _, properties, message in annotations(hostile("github", text)):
        assert "title" in properties
        assert properties.keys() <= {"file", "line", "col", "title"}
        assert not re.search("%(?!25)", message)

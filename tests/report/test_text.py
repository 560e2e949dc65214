import re
from datetime import timedelta

import pytest
from hypothesis import given

from polite_checker.model.report import DetectedSite, Link, Past, Remark, Source
from polite_checker.model.verdict import Bucket, Reason
from polite_checker.report.style import Style
from tests.report.samples import NOW, ONE_OF_EACH, hostile, hostile_text, link, places, written

VERBOSE = Style(verbose=True)
OUR_SEQUENCES = re.compile(r"\x1b\[[\d;]+m|\x1b\]8;;(?:file:///docs/[\w%./~-]*)?\x1b\\")


def text(*links, **fields):
    return written("text", *links, **fields)


def alike(count, reason=Reason.FORBIDDEN, hosts=1, **evidence):
    return [link(f"https://h{n % hosts}.dev/{n}", reason, **evidence) for n in range(count)]


def test_a_clean_run_takes_two_lines():
    assert text(link(reason=Reason.FOUND), documents=1, seconds=1.5).splitlines() == [
        "0 broken · 0 server-error · 0 rate-limited · 0 blocked / unverifiable · 1 ok · 0 skipped",
        "✓ No broken links  (1 link in 1 document, 1.5 s)",
    ]


def test_a_broken_link_shows_what_matched_a_suggestion_and_its_places():
    broken = link("docs/b.md#instal", Reason.MISSING_ANCHOR, detail="no id 'instal'", suggestion="#install")
    assert (
        "✗ docs/b.md#instal\n"
        "    missing-anchor: no id 'instal'\n"
        "    did you mean #install?\n"
        "    at docs/a.md:3:7\n"
    ) in text(broken)


def test_broken_links_come_last_among_thousands():
    others = [*alike(2000, hosts=300), *alike(3000, Reason.FOUND)]
    lines = text(link(), *others, warnings=(Remark("odd"),) * 500).splitlines()
    assert len(lines) < 90
    assert "✗ https://a.dev/gone" in lines[-7:]


def test_no_broken_link_is_ever_left_out():
    assert text(*alike(500, Reason.GONE)).count("✗ https://h0.dev/") == 500


def test_many_anchors_into_one_missing_page_are_one_target():
    links = [
        link(f"log.md#v{n}", Reason.MISSING_FILE, [place], suggestion=f"logs.md#v{n}")
        for n, place in enumerate(places(1000))
    ]
    output = text(*links)
    assert "✗ log.md  (1,000 links, which differ only in their anchor)\n" in output
    assert "did you mean logs.md?" in output
    assert "and 990 more places" in output
    assert text(*links, style=VERBOSE).count("✗ log.md#") == 1000


def test_missing_anchors_in_one_page_are_each_a_target():
    assert text(*(link(f"a.md#{n}", Reason.MISSING_ANCHOR) for n in range(9))).count("✗ a.md#") == 9


def test_hundreds_of_links_with_one_cause_on_one_host_take_a_few_lines():
    output = text(*alike(300))
    assert "forbidden (300)" in output
    assert "and 298 more on h0.dev" in output
    assert len(output.splitlines()) < 12


def test_every_link_of_a_cause_is_either_listed_or_counted():
    output = text(*alike(1000, hosts=40))
    assert output.count("https://") + sum(map(int, re.findall(r"and (\d+) more on", output))) == 1000


def test_links_that_our_own_trouble_kept_us_from_are_only_counted():
    output = text(*alike(100, Reason.OUR_TROUBLE, hosts=50), trouble=("There is no network.",))
    assert "https://" not in output
    assert "? No broken links among those checked" in output


def test_a_target_with_very_many_places_stays_short_unless_verbose():
    broken = link(sources=places(1400))
    assert "and 1,390 more places in 1,390 documents" in text(broken)
    assert text(broken, style=VERBOSE).count(".md:1:1") == 1400


def test_verbose_lists_every_link():
    links = [*ONE_OF_EACH, *alike(50), link("https://x.dev/", Reason.FORBIDDEN, allowlisted=True)]
    output = text(*links, style=VERBOSE)
    assert all(each.url in output for each in links)


def test_places_of_links_that_are_not_printed_are_never_read():
    class Untouchable(tuple):
        __iter__ = __len__ = __getitem__ = None

    fine = Link("docs/b.md", Reason.FOUND, Untouchable())
    assert "1 ok" in text(fine)


def test_allowlisted_refusals_are_only_counted():
    output = text(*alike(3, allowlisted=True))
    assert "https://" not in output
    assert "3 blocked / unverifiable (3 allowlisted)" in output


def test_a_bucket_that_fails_the_run_is_listed_whole_and_named():
    output = text(*alike(50), fail_on=frozenset({Bucket.BROKEN, Bucket.BLOCKED}))
    assert output.count("https://") == 50
    assert "✗ No broken links, but this run is set to fail on blocked" in output


@pytest.mark.parametrize(
    ("reason", "evidence", "words"),
    [
        (Reason.LOCAL_ADDRESS, {}, "2 skipped, local-address: its host is local"),
        (Reason.LOCAL_ADDRESS, {}, "`--include-local` checks them"),
        (Reason.RESERVED_NAME, {}, "2 skipped, reserved-name"),
        (Reason.ROBOTS_TXT, {}, "robots-txt (2)"),
        (Reason.ROBOTS_TXT, {}, '`robots = false` under `[domains."h0.dev"]`'),
        (Reason.ROBOTS_TXT, {"final_url": "https://end.dev/"}, '[domains."end.dev"]'),
        (Reason.FOUND, {"moved_to": "https://new.dev/"}, "2 moved for good: `polite-checker fix`"),
        (Reason.FOUND, {"cached": True}, "2 cached"),
        (Reason.MODEL_ALIVE, {}, "2 model-labelled"),
        (Reason.MODEL_DEAD, {"detail": "dead"}, "model-labelled: suspected dead"),
    ],
)
def test_counts_name_what_to_do_about_them(reason, evidence, words):
    assert words in text(*alike(2, reason, **evidence))


def test_history_shows_what_changed_and_for_how_long():
    then = NOW - timedelta(days=3, hours=5)
    output = text(
        link(checked_at=NOW, past=Past(Bucket.OK, NOW, then, "newly-broken")),
        link("https://b.dev/", Reason.SERVER_ERROR, checked_at=NOW, past=Past(Bucket.SERVER_ERROR, then)),
        link("https://c.dev/", Reason.FOUND, past=Past(Bucket.BROKEN, NOW, None, "recovered")),
    )
    assert "newly broken; last seen OK 2026-12-30 05:00 UTC" in output
    assert "https://b.dev/  failing for 3 days" in output
    assert "https://c.dev/  recovered, was broken" in output
    assert "1 broken link (1 new)" in output


def test_sites_and_warnings_are_named_and_hints_are_not():
    output = text(
        sites=(DetectedSite("MkDocs", "docs", "mkdocs.yml"),),
        warnings=(Remark("undefined", "a.md", 1, 2), Remark("unreadable", "b.md"), Remark("general")),
        hints=("set a token",),
    )
    assert "Site: MkDocs in docs (mkdocs.yml)" in output
    assert "  a.md:1:2  undefined\n  b.md  unreadable\n  general\n" in output
    assert "token" not in output


def test_only_files_become_hyperlinks():
    sources = [Source("a b.md", 1, 1), Source("<stdin>", 1, 1), Source("https://a.dev/", 1, 1)]
    output = text(link(sources=sources), style=Style(color=True, root_uri="file:///docs/"))
    assert re.findall(r"\x1b\]8;;([^\x1b]+)", output) == ["file:///docs/a%20b.md"]


@given(hostile_text)
def test_color_adds_our_own_sequences_and_nothing_else(words):
    colored = hostile("text", words, color=True, root_uri="file:///docs")
    assert "\x1b[1;31m" in colored
    assert OUR_SEQUENCES.sub("", colored) == hostile("text", words)

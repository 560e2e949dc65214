from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from polite_checker.backlinks.sheet import read_sheet
from polite_checker.extract.document import UnreadableError

PAGE, TARGET = "https://blog.dev/story", "https://widgets.dev/"
ROW = f"{PAGE},{TARGET}"


@pytest.mark.parametrize(
    "text",
    [
        f"page,target\n{ROW}",
        f"page,target\n\u200e{ROW}\u200b",
        f"\ufeffPage URL;TARGET_URL;Notes\r\n\r\n {PAGE} ;HTTPS://Widgets.dev;paid\r\n;;\r\n",
        f"My links,\nExported,today\n\ntarget,page,marker\n{TARGET},{PAGE}\n",
        f"sep=;\npage;target\n{PAGE};{TARGET}\npage;target\n",
        f'"page"\t"target"\t\n"{PAGE}"\t"{TARGET}"\t\t\n',
    ],
)
def test_a_sheet_reads_the_same_however_it_was_saved(text):
    (claim,), notes = read_sheet(text)
    assert (claim.page, claim.target, claim.selector, claim.marker, notes) == (PAGE, TARGET, None, None, [])


@pytest.mark.parametrize(
    ("rest", "counted"),
    [
        (",,", {"query"}),
        ("#part,,", {"query", "fragment"}),
        ('#part,"Query, fragment",', set()),
        (",,www trailing slash", {"query", "www", "slash"}),
    ],
)
def test_each_target_says_which_parts_count(rest, counted):
    (claim,), _ = read_sheet(f"page,target,ignore,exact\n{ROW}{rest}")
    assert {"scheme", "www", "slash", "query", "fragment"} - claim.ignored == counted


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no row names the columns"),
        (ROW, "no row names the columns"),
        ("page,target\n", "no row below the header"),
        (f"page,target,Page\n{ROW}", "line 1: two columns are named `page`"),
        (f"page,target\n{ROW}\n,{TARGET}", "line 3: `page` is empty"),
        (f"page,target\n{PAGE},widgets.dev", "line 2: `target` must be one whole http or https URL"),
        (f'page,target\n{PAGE},"{TARGET} {TARGET}"', "line 2: `target` must be one whole"),
        (f'page,target\n{PAGE},"{TARGET},{TARGET}"', "line 2: `target` must be one whole"),
        (f"page,target\n{ROW} (home page)", "line 2: `target` must be one whole"),
        (f"page,target\nftp://me:secret@a.dev,{TARGET}", r"me:\*\*\*@"),
        (f"page,target,marker\n{ROW},Hello, world", "line 2: it has more cells than the header"),
        (f"page,target,selector\n{ROW},div[", "line 2: .* is not a CSS selector"),
        (f"page,target,ignore\n{ROW},port", "line 2: `ignore` takes any of scheme"),
        (f"page,target,ignore,exact\n{ROW},www,www", "line 2: `www` is under both"),
    ],
)
def test_what_would_have_to_be_guessed_is_refused_with_its_cause(text, cause):
    with pytest.raises(UnreadableError, match=cause):
        read_sheet(text)


def test_a_pasted_no_break_space_in_a_selector_is_a_space():
    (claim,), _ = read_sheet(f"page,target,selector\n{ROW},main\xa0.post")
    assert claim.selector == "main .post"


@pytest.mark.parametrize(("name", "meant"), [("selecter", "selector"), ("ignore_query", "ignore")])
def test_a_column_that_was_meant_for_us_gets_a_warning(name, meant):
    _, (note,) = read_sheet(f"page,target,{name}\n{ROW},x")
    assert f"did you mean `{meant}`" in note.message


@given(st.lists(st.sampled_from([ROW, PAGE, ",", ";", '"', "\n", "\r", "\0", " ", "www", "[", "a"])))
def test_any_text_gives_claims_or_a_refusal(pieces):
    with suppress(UnreadableError):
        claims, _ = read_sheet("page,target,selector,ignore\n" + "".join(pieces))
        assert all(claim.page.startswith("https://") for claim in claims)

import pytest

from polite_checker.verdict.fragments import anchor_names


@pytest.mark.parametrize("fragment", ["", "top", "TOP", "/settings", "!/x", "%2Fx", ":~:text=The"])
def test_some_fragments_need_no_anchor(fragment):
    assert anchor_names(fragment) == ()


@pytest.mark.parametrize(
    ("fragment", "names"),
    [
        ("Usage", ("Usage",)),
        ("gr%C3%B6%C3%9Fe", ("gr%C3%B6%C3%9Fe", "größe")),
        ("100%", ("100%",)),
        ("usage:~:text=The", ("usage",)),
    ],
)
def test_a_fragment_is_sought_as_written_and_then_decoded(fragment, names):
    assert anchor_names(fragment) == names

from hypothesis import given
from hypothesis import strategies as st

from polite_checker.extract.markdown.offsets import character_offsets
from polite_checker.extract.positions import Positions


def test_lines_end_in_any_of_three_ways_and_no_other():
    text = "a\nb\r\nc\rd\u2028e"
    assert [Positions(text).at(text.index(char)) for char in "abcde"] == [
        (1, 1),
        (2, 1),
        (3, 1),
        (4, 1),
        (4, 3),
    ]


@given(st.text("aé😀\r\n", max_size=20), st.randoms())
def test_offsets_survive_both_conversions_in_any_order(text, random):
    positions, from_bytes = Positions(text), character_offsets(text)
    for offset in random.sample(range(len(text)), len(text)):
        assert positions.offset(*positions.at(offset)) == offset
        assert from_bytes(len(text[:offset].encode())) == offset

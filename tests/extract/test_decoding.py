import pytest

from polite_checker.extract.decoding import decoded

TEXT = "Un café déjà servi à côté de la fenêtre"


@pytest.mark.parametrize("codec", ["utf-8", "utf-8-sig", "utf-16", "latin-1"])
def test_text_is_read_as_people_save_it(codec):
    assert decoded(TEXT.encode(codec)) == TEXT


def test_a_stray_byte_does_not_garble_the_rest():
    assert decoded("café".encode() + b" \x92") == "café \ufffd"

import pytest

from parser.text import decode

WHOLE = "José: raises €2 to €4\nZoë: folds\n"


@pytest.mark.parametrize(("character", "kept"), [("é", 1), ("€", 1), ("€", 2), ("🂡", 3)])
def test_a_file_cut_within_a_character_is_still_utf_8(character, kept):
    assert decode(WHOLE.encode() + character.encode()[:kept]) == WHOLE


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be"])
def test_a_file_cut_within_a_character_is_still_utf_16(encoding):
    assert decode(f"{WHOLE}€".encode(encoding)[:-1]) == WHOLE


def test_a_code_pages_last_letter_is_not_taken_for_half_a_character():
    assert decode("place,player\n1,José".encode("cp1252")) == "place,player\n1,José"

"""A PokerNow log that was trimmed or passed through another program is the same log."""

import pytest
from support.cli import SAMPLES

from parser.sites import read, split
from parser.text import decode

LOG = (SAMPLES / "clean" / "pokernow-cash.csv").read_text("utf-8")
ROWS = LOG.partition("\n")[2]


def hands(text):
    return [(raw.key, raw.time, raw.text) for raw in split(text)]


@pytest.mark.parametrize("text", [ROWS, f"Friday's game\n\n{ROWS}", ROWS.replace(",20", ";20").replace("Z,", "Z;")])
def test_the_header_row_may_be_missing(text):
    assert hands(text) == hands(LOG)


def test_a_log_without_its_header_may_give_its_times_with_an_offset():
    assert hands(ROWS.replace("Z,", "+0000,")) == hands(LOG)


def test_a_log_without_its_header_may_stand_above_a_whole_one():
    lines = ROWS.splitlines()
    assert {raw.key for raw in split("\n".join([*lines[:9], LOG]))} >= {raw.key for raw in split(LOG)}


def test_a_spade_in_the_wrong_code_page_may_have_a_plain_space():
    garbled = LOG.replace("♠", "â™ ").replace("♥", "â™¥").replace("♦", "â™¦").replace("♣", "â™£")
    assert [read(raw).events for raw in split(decode(garbled.encode()))] == [read(raw).events for raw in split(LOG)]

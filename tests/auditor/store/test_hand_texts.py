from pathlib import Path

import pytest
from support.cli import as_json, log_of, night, write

from auditor.store.database import reading
from auditor.store.hand_texts import HANDS_PER_BLOCK, raw_hand, raw_hands
from parser.sites import split

pytestmark = pytest.mark.usefixtures("here")


def essentials(raw):
    return raw.key, raw.time, list(raw.lines()), list(raw.line_times)


@pytest.mark.parametrize("site", ["pokerstars", "pokernow"])
def test_stored_hands_come_back_as_they_were_split(site):
    text = log_of(night(HANDS_PER_BLOCK + 2), site)
    (game,) = as_json("audit", write("night.log", text), "--db", "a.duckdb")["games"]
    expected = split(text)
    with reading(Path("a.duckdb")) as database:
        assert [essentials(raw) for raw in raw_hands(database, game).values()] == [essentials(raw) for raw in expected]
        for raw in (expected[0], expected[HANDS_PER_BLOCK - 1], expected[HANDS_PER_BLOCK], expected[-1]):
            assert essentials(raw_hand(database, raw.key)) == essentials(raw)

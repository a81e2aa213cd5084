"""A small share of the random hands on which `python -m tools.compare_engine` holds the engine to PokerKit."""

import pytest

from auditor.engine.variants import VARIANTS
from tools.compare_engine.games import GAMES
from tools.compare_engine.playing import compare

HANDS = {"holdem": 300, "omaha": 120, "omaha-hilo": 120}


@pytest.mark.parametrize("variant", GAMES)
def test_engine_agrees_with_pokerkit(variant):
    tally, disagreements = compare(variant, range(HANDS.get(variant, 60)))
    assert disagreements == []
    assert tally["with side pots"]
    assert tally["with a tie"] or VARIANTS[variant].draws  # a draw seldom leaves one

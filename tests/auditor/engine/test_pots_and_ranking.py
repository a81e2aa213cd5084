from itertools import pairwise

import pytest

from auditor.engine.pots import debts, split
from auditor.engine.ranking import high_hand, low_hand
from auditor.engine.seating import blinds_due
from auditor.engine.variants import VARIANTS


def high(hole, board, game="holdem"):
    return high_hand(tuple(hole.split()), tuple(board.split()), VARIANTS[game])


def test_hands_rank_in_order_and_are_named():
    names = {
        "4h 5h": "a straight flush, six high",
        "6c 6s": "four of a kind, sixes",
        "Kc Kd": "a full house, kings full of sixes",
        "Ah 9h": "a flush, ace high",
        "4c 5c": "a straight, six high",
        "6c 9d": "three of a kind, sixes",
        "Kc 9d": "two pair, kings and sixes",
        "Qc 9d": "a pair of sixes",
    }
    hands = [high(hole, "2h 3h 6h 6d Ks") for hole in names]
    assert list(map(str, hands)) == list(names.values())
    assert all(better < worse for better, worse in pairwise(hands))


def test_suits_never_break_a_tie():
    assert high("As Kd", "2c 7d 9h Js 3s") == high("Ac Kh", "2c 7d 9h Js 3s")


def test_omaha_plays_exactly_two_hole_cards():
    assert str(high("Ah Kc Qd 9s", "2h 5h 7h Jh 3c", "omaha")) == "ace high"


@pytest.mark.parametrize(
    ("hole", "board", "low"),
    [
        ("Ah 2d Kc Kd", "3c 4d 5s Qh Jh", "5432A"),
        ("Ah 2d Kc Kd", "2c 4d 5s Qh Jh", None),
        ("Ah 9d Kc Kd", "2c 3d 4s 5h 6h", None),
    ],
)
def test_a_low_needs_five_ranks_of_eight_or_less(hole, board, low):
    assert low_hand(hole.split(), board.split()) == low


def test_odd_chips_go_one_each_or_all_to_the_first():
    assert split(1100, 3, 25) == [375, 375, 350]
    assert split(1100, 3, 25, one_each=False) == [400, 350, 350]


def test_debts_pair_those_who_cancel_exactly():
    assert debts({"Ana": -30, "Ben": -70, "Cy": 30, "Di": 70}) == [("Ana", "Cy", 30), ("Ben", "Di", 70)]


def test_the_blinds_follow_a_dead_button():
    assert blinds_due([1, 3, 4], 2) == (3, 4)
    assert blinds_due([1, 2, 4], 2, dead_small_blind=True) == (None, 4)
    assert blinds_due([2, 3], 3) == (3, 2)

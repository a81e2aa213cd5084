"""888poker states no rake, returned bet or all-in, and writes in the player's language."""

import re

import pytest
from support.poker888 import CASH, LAST_HAND, TIE, WALK

from auditor.gathering.games import gather
from auditor.pipeline import audit_game
from auditor.replay.declared import NOTHING_DECLARED
from parser.sites import read, split


def judged(text):
    """Each hand's verdict-bearing codes, and its nets."""
    results = []

    def keep(_, hand):
        _replay, settlement, findings = hand.judged
        results.append(({each.code for each in findings if each.severity != "note"}, settlement and settlement.nets))

    for game in gather({"log": split(text)}):
        audit_game(game, None, NOTHING_DECLARED, keep)
    return results


def test_a_cash_table_gives_its_nets():
    assert judged(CASH + WALK) == [
        (set(), {"Ana": 1218, "Ben": -50, "Cy": -1300}),
        (set(), {"Ana": 50, "Ben": 0, "Cy": -50}),
    ]


@pytest.mark.parametrize(
    "suits", [{"s": "Pik", "h": "Herz", "d": "Karo", "c": "Kreuz"}, {"s": "p", "h": "c", "d": "d", "c": "t"}]
)
def test_another_language_gives_the_same_events(suits):
    text = re.sub(r"\b([2-9TJQKA])([cdhs])\b", lambda card: card[1].replace("T", "10") + suits[card[2]], CASH)
    text = re.sub(r"\$([\d,.]+)", lambda amount: amount[1].translate(str.maketrans(",.", ".,")) + " $", text)
    assert "1.000,50 $" in text
    assert read(split(text)[0]).events == read(split(CASH)[0]).events


@pytest.mark.parametrize("awards", ["$2,960 ]", "$4,500 ]", "$2,960 ]\nAna collected [ $1,540 ]"])
def test_an_uncalled_bet_may_be_left_out_or_collected(awards):
    assert judged(LAST_HAND.replace("$2,960 ]", awards)) == [(set(), {"Ana": 148000, "Cy": -148000})]


@pytest.mark.parametrize(
    ("hand", "right", "wrong", "code"),
    [
        (
            CASH,
            "Ana raises [$3]\nBen folds\nCy calls [$2]",
            "Ana raises [$1.50]\nBen folds\nCy raises [$2]",
            "betting.raise-too-small",
        ),
        (CASH, "Ben posts small blind [$0.50]", "Ben posts small blind [$0.49]", "blinds.wrong-amount"),
        (CASH, "Ana collected", "Cy collected", "pot.wrong-winner"),
        (TIE, "$12.59 ]\nCy collected [ $12.59", "$13.59 ]\nCy collected [ $11.59", "pot.wrong-split"),
        (TIE, "Cy collected [ $12.59 ]\n", "", "pot.wrong-rake"),
        (CASH, "$25.18", "$24.18", "pot.wrong-rake"),
        (CASH, "$25.18", "$25.17", "pot.unusual-rake"),
        (CASH, "$25.18", "$25.68", "pot.unusual-rake"),
        (CASH, "$25.18", "$27", "pot.wrong-total"),
        (WALK, "$1.50", "$0.95", "pot.rake-without-flop"),
        (LAST_HAND, "$2,960", "$2,950", "pot.wrong-total"),
        (LAST_HAND, "$2,960", "$4,490", "pot.wrong-total"),
        (TIE, "Cy collected [ $12.59 ]\n\n", "", "log.cut-off"),
        (CASH, "7c, 2d", "7c, 2x", "log.unknown-line"),
    ],
    ids=lambda value: value[:20],
)
def test_a_planted_fault_is_caught(hand, right, wrong, code):
    assert not judged(hand)[0][0]
    assert code in judged(hand.replace(right, wrong))[0][0]


def test_a_player_who_declines_the_blind_is_not_dealt_in():
    text = WALK.replace("Seat 3: Cy", "Seat 4: Di ( $40 )\nSeat 3: Cy").replace("Ana posts", "Di folds\nAna posts")
    assert judged(text) == [(set(), {"Ana": 50, "Ben": 0, "Cy": -50})]


def test_an_unread_award_is_neither_rake_nor_a_cut_off():
    assert judged(CASH.replace("Ana collected", "Ana gewinnt")) == [({"log.unknown-line"}, None)]


def test_a_hand_that_lost_its_title_is_not_dropped():
    assert len(split(CASH + WALK.partition("*****\n")[2])) == 2

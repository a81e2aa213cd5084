"""PokerStars' lines for games other than hold'em and Omaha, and lines and games that no reader knows."""

import pytest
from support.games import Night, codes
from support.hands import deal, edited

from parser.events import Draw, Holding
from parser.sites import read, split

STUD = """\
PokerStars Hand #1:  HORSE (7 Card Stud Limit, $2/$4 USD) - 2025/03/07 20:00:00 ET
Table 'Kitchen' 8-max
Seat 1: Ana ($50 in chips)
Seat 2: Ben [2] ($50 in chips)
Ana: posts the ante $0.25
Ben [2]: posts the ante $0.25
*** 3rd STREET ***
Dealt to Ana [Ah Ad 3c]
Dealt to Ben [2] [9s]
Ana: brings in for $0.75
Ben [2]: raises $1.25 to $2
Ana: calls $1.25
*** 4th STREET ***
Dealt to Ana [Ah Ad 3c] [3d]
Dealt to Ben [2] [9s] [Kd]
Pair on board - a double bet is allowed
Ana: bets $4
Ben [2]: folds
Uncalled bet ($4) returned to Ana
Ana collected $4.50 from pot
*** SUMMARY ***
Total pot $4.50 | Rake $0
Seat 1: Ana collected ($4.50)
Seat 2: Ben [2] folded on the 4th Street
"""
DRAW = """\
PokerStars Hand #2:  5 Card Draw No Limit (5/10) - 2025/03/07 20:00:00 ET
Table 'Kitchen' 6-max (Play Money) Seat #1 is the button
Seat 1: Ana (500 in chips)
Seat 2: Ben (500 in chips)
Ana: posts small blind 5
Ben: posts big blind 10
*** DEALING HANDS ***
Dealt to Ana [Ah Ad 3c 8s Jd]
Ana: calls 5
Ben: checks
Ben: stands pat
Ana: discards 2 cards [3c 8s]
Dealt to Ana [Ah Ad Jd] [4h 9c]
Ben: bets 10
Ana: folds
Uncalled bet (10) returned to Ben
Ben collected 20 from pot
*** SUMMARY ***
Total pot 20 | Rake 0
Seat 1: Ana (button) (small blind) folded after the Draw
Seat 2: Ben (big blind) collected (20)
"""
SHORT_DECK = """\
PokerStars Hand #3:  6+ Hold'em No Limit (Button Blind\xa0€2 - Ante\xa0€1) - 2025/03/07 20:00:00 ET
Table 'Kitchen' 6-max Seat #2 is the button
Seat 1: Ana (€50 in chips)
Seat 2: Ben (€50 in chips)
Ana: posts the ante €1
Ben: posts the ante €1
Ben: posts button blind €2
*** HOLE CARDS ***
Ana: folds
Uncalled bet (€2) returned to Ben
Ben collected €2 from pot
*** SUMMARY ***
Total pot €2 | Rake €0
Seat 1: Ana folded before Flop (didn't bet)
Seat 2: Ben (button blind) collected (€2)
"""
FLOP = deal(Ana=500, Ben=500).limp().flop().bet("Ana", 100).fold("Ben").win("Ana")


def hand_of(log):
    (hand,) = map(read, split(log))
    assert "unknown" not in hand.kinds
    assert hand.end == len(hand.events)
    return hand


@pytest.mark.parametrize("log", [STUD, DRAW, SHORT_DECK], ids=["stud", "draw", "short deck"])
def test_each_sample_is_clean(log):
    assert codes(log) == []


def test_stud():
    hand = hand_of(STUD)
    assert (hand.game, hand.mix, hand.variant) == ("HORSE (7 Card Stud Limit)", "HORSE", "stud")
    assert (hand.limit, hand.big_blind, hand.unit, hand.button) == ("fixed-limit", 200, "USD", None)
    deals = [(event.player, event.earlier, event.cards) for event in hand.events if event.kind == "dealt"]
    assert deals[1::2] == [("Ben [2]", (), ("9s",)), ("Ben [2]", ("9s",), ("Kd",))]


def test_studs_community_card_is_a_river_by_itself():
    hand = hand_of(edited(STUD, "*** 4th STREET ***", "*** RIVER *** [6h]"))
    assert [(event.earlier, event.cards) for event in hand.events if event.kind == "river"] == [((), ("6h",))]


@pytest.mark.parametrize("announced", ["", "*** FIRST DRAW ***\n"])
def test_a_draw_begins_one_round_whether_or_not_a_line_announces_it(announced):
    hand = hand_of(edited(DRAW, "Ben: stands pat", f"{announced}Ben: stands pat on [2c 3d 4s 5h 6h]"))
    mark, pat, draw = (event for event in hand.events if event.kind in ("next_round", "draw"))
    assert mark.kind == "next_round"
    assert pat == Draw(pat.line, "draw", kept=("2c", "3d", "4s", "5h", "6h"), player="Ben")
    assert draw == Draw(draw.line, "draw", 2, ("3c", "8s"), player="Ana")


def test_pineapples_discard_is_no_draw():
    hand = hand_of(edited(FLOP, "Hold'em", "Pineapple", "*** FLOP", "Ana: discards 1 card [4c]\n*** FLOP"))
    assert [event.cards for event in hand.events if type(event) is Holding] == [("4c",)]
    assert hand.kinds.isdisjoint(["draw", "next_round"])


def test_short_deck():
    hand = hand_of(SHORT_DECK)
    assert (hand.variant, hand.unit) == ("short-deck", "EUR")
    assert (hand.ante, hand.small_blind, hand.big_blind) == (100, None, 200)


@pytest.mark.parametrize(
    ("words", "mix", "variant", "limit"),
    [
        ("Razz Limit", "", "razz", "fixed-limit"),
        ("Badugi Limit", "", "badugi", "fixed-limit"),
        ("Single Draw 2-7 Lowball No Limit", "", "27-single", "no-limit"),
        ("6+ Hold'em No Limit", "", "short-deck", "no-limit"),
        ("8-Game (Triple Draw 2-7 Lowball Limit)", "8-Game", "27-triple", "fixed-limit"),
        ("Triple Stud (7 Card Stud Hi/Lo Limit)", "Triple Stud", "stud-hilo", "fixed-limit"),
        ("Mixed NLH/PLO (Omaha Pot Limit)", "Mixed NLH/PLO", "omaha", "pot-limit"),
    ],
)
def test_a_tournaments_game(words, mix, variant, limit):
    hand = hand_of(edited(FLOP, "Hold'em No Limit", words))
    assert (hand.game, hand.mix, hand.variant, hand.limit) == (words, mix, variant, limit)


def test_a_converters_text_is_not_held_to_the_habits_of_pokerstars():
    log = edited(FLOP, "Total pot ", "Total pot: ", "Board [", "Board: [")
    assert hand_of(log).raw.site == "pokerstars-style"
    assert codes(log) == codes(FLOP.text)


@pytest.mark.parametrize("line", ["*** SUMMARY ***", "| Rake 0", "Board [2c 7d 9h]", "on the Flop"])
def test_an_unread_line_of_the_summary_is_no_cut_off(line):
    assert codes(edited(FLOP, line, f"{line} (sic)")) == ["log.unknown-line"]


def test_a_hand_with_an_unread_line_may_be_cut_off_too():
    log = edited(FLOP, "Total pot", "Whole pot").partition("Seat 2: Ben (button)")[0]
    assert sorted(codes(log)) == ["log.cut-off", "log.unknown-line"]


def test_an_unread_last_row_is_no_cut_off():
    log = Night().play(2).now
    assert codes(edited(log, "-- ending hand #1 --", "-- ending hand #1 (sic) --")) == ["log.unknown-line"]


@pytest.mark.parametrize(
    "log",
    [
        edited(FLOP, "Hold'em No Limit", "Courchevel Pot Limit"),
        edited(STUD, "7 Card Stud Limit", "Baseball Limit"),
        edited(STUD, "HORSE (7 Card Stud Limit, $2/$4 USD)", "Guts (Ante $0.25)"),
        edited(Night().play().now, "No Limit Texas Hold'em", "Irish Poker"),
        edited(Night().play().now, "No Limit Texas Hold'em", "Irish Poker (two boards)"),
    ],
    ids=range(5),
)
def test_an_unknown_game_is_no_damage(log):
    assert set(codes(log)) - {"log.unknown-line"} == {"log.unsupported-game"}

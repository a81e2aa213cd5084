"""The clock, an absent player, and cards that are touched, dropped or shown, under each book."""

import pytest
from support.live import DEAL, FLOP, FOUR, HOUSES, by_house, codes, last, play, stacks

from auditor.live.answer import MistypedHandError

LONE_LINES = {
    "Ana calls the clock on Ben": "clock",
    "The floor called a clock on Ben. What happens?": "clock",
    "clock on Ben": "clock",
    "Ben runs out of time": "clock",
    "Seats Ana Ben Cy; Clock on Ana": "clock",
    "Ana is away": "absent-player",
    "Ana left the table": "absent-player",
    "Ana asks for a minute": "absent-player",
    "Ana touches the deck": "touched-deck",
    "Ana drops a card": "dropped-card",
    "Ana shows her hand": "shown-hand",
    "A card goes off the table": "card-off-table",
    "Dealer drops a card off the table": "card-off-table",
    "Dealer finds a joker": "foreign-card",
    "Dealer gives Ana 3 cards": "misdeal",
    "Dealer finds two Ah": "fouled-deck",
    "Seats Ana Ben Cy; Dealer exposes Cy's second card": "replaced-card",
}


@pytest.mark.parametrize("house", HOUSES)
def test_a_lone_line_gets_its_rule_with_no_question(house):
    for line, code in LONE_LINES.items():
        answer = play(line, house)
        assert (codes(answer), answer.question, answer.status in ("ruled", "void")) == ([code], None, True), line


def test_a_lone_misdeal_says_what_it_took_for_granted():
    assert "before substantial action" in play("Dealer skips Ana").notes[0]
    assert play(DEAL + "Dealer skips Ana").notes == []


def test_no_blind_is_taken_from_a_stack_where_none_was_typed():
    assert stacks(play("Ana 500; Ben 700; Ben touches the deck")) == {"Ana": 500, "Ben": 700}


def test_the_words_of_incidents_are_still_names():
    answer = play("Blinds 1 2; Clock 50; Left 50; On 50; Again 50; On calls; Again folds; Clock calls")
    assert answer.to_act == "Left"


@pytest.mark.parametrize(
    ("house", "time"),
    by_house("25 seconds and a count of 5", lvpl="60 seconds and a count of 10", home_game="30 seconds"),
)
def test_the_clock_gives_the_houses_time(house, time):
    answer = play(FLOP + "Ana bets 600, Di calls the clock on Ben", house)
    assert answer.headline == f"Ben has {time} to act: after that the hand is dead."
    assert (answer.to_act, time.split()[0] in answer.rulings[0].rule) == ("Ben", True)


@pytest.mark.parametrize(("house", "unopened"), by_house("a check", lvpl="a dead hand", home_game="a dead hand"))
def test_when_the_clock_runs_out(house, unopened):
    assert last(play(FLOP + "Ana runs out of time", house)) == f"Ana: {unopened}"
    late = play(FLOP + "Ana bets 600; Ben runs out of time; Ben calls", house)
    assert (last(late), codes(late), late.to_act) == ("Ben: a dead hand", ["clock", "dead-hand"], "Cy")


def test_the_clock_is_only_for_the_player_to_act():
    answer = play(FLOP + "Cy runs out of time")
    assert (answer.headline.startswith("It is not Cy's turn"), answer.to_act, last(answer)[:4]) == (True, "Ana", "Flop")
    with pytest.raises(MistypedHandError, match='"Clock on '):
        play(FLOP + "Ben calls the clock")


@pytest.mark.parametrize(("house", "pot"), by_house(("Ben", "Cy"), lvpl=("Ana", "Ben", "Cy")))
def test_a_player_who_missed_the_deal_and_is_back_in_time(house, pot):
    answer = play(DEAL + "Ana is away; Cy calls; Ana is back; Everyone calls", house)
    assert answer.pots[0].eligible == pot
    assert stacks(answer)["Ana"] == (8800 if "Ana" in pot else 8900)


@pytest.mark.parametrize(("house", "unraised"), by_house(False, home_game=True))
def test_an_absent_big_blind(house, unraised):
    assert ("Ben" in play(DEAL + "Ben is away; Cy calls; Ana calls", house).pots[0].eligible) == unraised
    assert play(DEAL + "Ben is away; Cy raises to 600; Ana calls", house).pots[0].eligible == ("Ana", "Cy")


def test_an_absent_big_blind_gets_none_of_it_back():
    assert stacks(play(DEAL + "Ben is away; Cy folds")) == {"Ana": 9200, "Ben": 8800, "Cy": 9000}


@pytest.mark.parametrize(("house", "to_act"), by_house("Ben", lvpl="Cy", home_game="Cy"))
def test_leaving_during_the_hand(house, to_act):
    assert play(FLOP + "Ben leaves the table; Ana bets 600", house).to_act == to_act


def test_a_minutes_grace_holds_the_turn():
    grace = FLOP + "Ben asks for a minute; Ben leaves; Ana bets 600"
    assert play(grace, "lvpl").to_act == "Ben"
    assert last(play(grace + "; Ben runs out of time", "lvpl")) == "Ben: a dead hand"
    assert play(grace, "home-game").to_act == "Cy"


@pytest.mark.parametrize(("house", "won"), by_house({}, lvpl={"Ana": 600, "Ben": 600, "Di": 600}))
def test_a_touched_deck(house, won):
    answer = play(FOUR + "Ana bets 500; Ben calls; Cy touches the deck", house)
    assert {name: amount / 100 for name, amount in answer.winnings.items()} == won
    assert answer.rulings[0].left_to_floor == (not won)


@pytest.mark.parametrize(("house", "status"), by_house("to act", lvpl="void"))
def test_a_card_dealt_off_the_table(house, status):
    off = "Dealer deals Cy's second card off the table"
    assert play(DEAL + off, house).status == status
    assert play(DEAL + "Dealer exposes Ben's second card; " + off, house).status == "void"
    assert play(FLOP + off, house).status == "to act"


@pytest.mark.parametrize(("house", "sits_out"), by_house(False, lvpl=True))
def test_a_second_dropped_card(house, sits_out):
    first, second = play(FLOP + "Ana drops a card; Ana drops a card", house).rulings
    assert ("sits out" in first.message, "sits out" in second.message) == (False, sits_out)
    assert ("sits out" in play("Ana drops a card again", house).headline) == sits_out


@pytest.mark.parametrize("shown", ["Ana shows As Ad", "Ana shows the hand"])
@pytest.mark.parametrize(("house", "to_act"), by_house("Ana", badger="Ben"))
def test_a_hand_shown_during_the_betting(house, to_act, shown):
    answer = play(FLOP + shown, house)
    assert (codes(answer), answer.to_act) == (["shown-hand"], to_act)


def test_a_hand_shown_once_the_betting_is_over_is_no_fault():
    all_in = DEAL + "Cy all in; Ana calls; Ben folds; "
    assert play(all_in + "Ana shows As Ad", "badger").rulings == []
    with pytest.raises(MistypedHandError, match="Ana shows Ah Kd"):
        play(all_in + "Ana shows the hand", "badger")


@pytest.mark.parametrize(
    ("house", "before", "status"), [("tda", DEAL, "void"), ("tda", FLOP, "to act"), ("tda-2026", FLOP, "void")]
)
def test_a_joker_by_edition(house, before, status):
    assert play(before + "Dealer finds a joker", house).status == status

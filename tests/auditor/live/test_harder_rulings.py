"""The TDA's finer points: chips added to a blind, wrong sizes and counts, unclear amounts and skipped players."""

import re
from pathlib import Path

import pytest
from support.live import DEAL, FLOP, FOUR, by_house, codes, last, play, stacks

from auditor.live.answer import MistypedHandError

CASES = Path(__file__).parents[4] / "shared" / "cases" / "live"
LIMPED = DEAL + "Cy calls; Ana calls; "
SKIPPED = FOUR + "Ana bets 600; Cy calls; Di folds; "


@pytest.mark.parametrize(
    ("house", "action"), by_house("Ben: a raise to 1,200", lvpl="Ben: a check", home_game="Ben: a check")
)
def test_one_chip_added_to_an_unraised_blind(house, action):
    assert last(play(LIMPED + "Ben pushes a 1000 chip", house)) == action


@pytest.mark.parametrize(
    ("lines", "action"),
    [
        (LIMPED + "Ben pushes a 100 chip", "Ben: a raise to 400"),
        (LIMPED + "Ben pushes a 25 chip", "Ben: a check"),
        (DEAL + "Cy calls; Ana pushes a 1000 chip", "Ana: a call of 200"),
        (DEAL + "Cy raises to 600; Ana calls; Ben pushes a 5000 chip", "Ben: a call of 600"),
        (DEAL + "Cy straddles; Ana calls; Ben calls; Cy pushes a 1000 chip", "Cy: a raise to 1,400"),
    ],
)
def test_an_added_chip_counts_only_where_the_call_was_covered(lines, action):
    assert last(play(lines)) == action


@pytest.mark.parametrize(
    ("lines", "action"),
    [
        (FOUR + "Ana bets 800; Ben raises to 1300; Cy pushes 1300", "Cy: a call of 1,600"),
        (FOUR + "Ana bets 800; Ben pushes 1300; Cy says 1300", "Cy: a call of 1,600"),
        (FOUR + "Ana bets 100; Ben calls 100", "Ben: a call of 200"),
        ("Game pot limit; " + FOUR + "Ana bets 1700; Ben pushes 1700", "Ben: a call of 800"),
    ],
)
def test_matching_a_wrong_size_calls_the_right_one(lines, action):
    answer = play(lines)
    assert (last(answer), answer.status, codes(answer)[-1]) == (action, "to act", "wrong-size")


def test_less_than_the_wrong_size_is_still_a_short_call():
    assert play(FOUR + "Ana bets 800; Ben raises to 1300; Cy pushes 1000").status == "floor decides"


@pytest.mark.parametrize(("street", "left"), [("Turn", 7500), ("", 7200)])
def test_short_chips_stand_only_once_the_next_street_is_dealt(street, left):
    answer = play(FLOP + f"Ana bets 800; Ben pushes 1300 unnoticed; Everyone calls; {street}")
    assert set(stacks(answer).values()) == {left}


@pytest.mark.parametrize(
    ("lines", "action"),
    [
        (FLOP + "Ana bets 3", "Ana: a bet of 300"),
        (DEAL + "Cy raises to 1000; Everyone calls; Flop; Ana bets 3", "Ana: a bet of 3,000"),
        (DEAL + "Cy raises to 900; Everyone calls; Flop; Ana bets 3", "Ana: a bet of 300"),
        (FLOP + "Ana bets 1", "Ana: a bet of 1,000"),
        (FLOP + "Ana bets 600; Ben raises to 15", "Ben: a raise to 1,500"),
        (FLOP + "Ana bets 600; Ben says 6", "Ben: a call of 600"),
        (FLOP + "Ana bets 50", "Ana: a bet of 200"),
        (FLOP + "Ana pushes 5", "Ana: a bet of 200"),
        (FLOP.replace("100 200", "1 2") + "Ana bets 5", "Ana: a bet of 5"),
    ],
)
def test_a_spoken_amount_that_is_short_for_more(lines, action):
    assert last(play(lines)) == action


def test_an_unclear_amount_asks_for_a_pot_that_was_not_typed():
    lines = "Blinds 200 400; After the flop; Ana bets 5"
    assert play(lines).status == "asks"
    assert last(play(lines + "; The pot is 5000")) == "Ana: a bet of 5,000"


@pytest.mark.parametrize(("house", "status"), by_house("to act", ppt="void"))
def test_only_the_button_is_given_a_missing_card(house, status):
    assert play(DEAL + "Dealer gives Cy 1 card", house).status == status
    assert play("PLO; " + DEAL + "Dealer gives Cy 3 cards", house).status == status
    assert play("Blinds 1 2; Ana 90; Ben 90; Dealer gives Ana 1 card", house).status == status
    assert play(DEAL + "Dealer gives Ben 1 card", house).status == "void"
    assert play(DEAL + "Dealer gives Cy 3 cards", house).status == "void"


def test_a_button_who_acts_on_too_few_cards_has_a_dead_hand():
    assert last(play(DEAL + "Cy calls; Dealer gives Cy 1 card")) == "Cy: a dead hand"


def test_a_wrong_count_after_substantial_action_is_dead_and_never_paid():
    answer = play(
        FLOP + "Dealer gives Ana 3 cards; Ben all in; Cy calls; Turn 2s; River 9h; "
        "Ana shows As Ad Ac; Ben shows Ks Kd; Cy shows 3s 4s"
    )
    assert codes(answer) == ["wrong-count", "dead-hand"]
    assert stacks(answer) == {"Ana": 8800, "Ben": 18200, "Cy": 0}


def test_the_floor_may_kill_a_skipped_hand():
    assert [reply.line for reply in play(SKIPPED).question.replies] == ["Floor kills", "Floor limits"]
    answer = play(SKIPPED + "Floor kills")
    assert answer.pots[0].eligible == ("Ana", "Cy")
    assert answer.headline == "The floor rules Ben out of the hand: the early action stands."


@pytest.mark.parametrize("house", ["tda", "lvpl"])
def test_a_skipped_player_who_plays_on_cannot_raise_and_the_early_action_binds(house):
    answer = play(SKIPPED + "Floor limits; Ben raises to 2000", house)
    assert [action for _, action in answer.play[-3:]] == ["Ben: a call of 600", "Cy: a call of 600", "Di: a fold"]
    for name in ("Ben", "Cy"):
        assert play(SKIPPED + f"Floor limits; May {name} raise?", house).headline.startswith("No")


def test_the_floor_kills_no_hand_for_a_short_call():
    with pytest.raises(MistypedHandError, match="kills no hand"):
        play(FLOP + "Ana bets 600; Ben raises to 2000; Cy pushes 700; Floor kills")


@pytest.mark.parametrize(("house", "action"), [("tda", "Ana: a raise to 600"), ("tda-2026", "Ana: a call of 200")])
def test_an_early_check_heads_up_by_edition(house, action):
    lines = "Blinds 100 200; Ana 900; Ben 900; Everyone calls; Flop; Ana checks; Ben bets 200; Ana raises to 600"
    assert last(play(lines, house)) == action


@pytest.mark.parametrize(
    ("lines", "misfit"),
    [
        (FLOP + "Ana folds; Dealer gives Ben 3 cards; Cy checks", "only Cy is left"),
        (LIMPED + "Ben pushes a 1000 chip; Flop; Turn", "expected the flop"),
        (SKIPPED + "Floor frees; Ben raises to 2000; Ana calls", "expected the turn"),
    ],
)
def test_play_that_a_ruling_undoes_is_left_unplayed(lines, misfit):
    answer = play(lines)
    assert answer.unplayed_from == lines.count(";") + 1
    assert misfit in answer.notes[0]


def test_a_wrong_name_after_a_ruling_is_still_a_mistake():
    with pytest.raises(MistypedHandError, match="one of the players"):
        play(FLOP + "Ana bets 5; Zed calls")


def test_a_choice_that_the_floor_did_not_have_is_passed_over():
    answer = play(FOUR + "Ana bets 800; Ben raises to 1300; Cy pushes 1300; Floor binds; Di calls")
    assert last(answer) == "Di: a call of 1,600"


# By file: the ruling's code, and what the play must then hold.
SHARED = {
    "big-blind-adds-a-chip": ("added-chip", ["Ben: a raise to 600"]),
    "button-one-card-short": ("short-button", []),
    "says-pot": ("pot-bet", ["Cy: a raise to 700"]),
    "short-raise-called-with-chips": (
        "wrong-size",
        ["Ben: a raise to 1,200", "Cy: a call of 1,200", "Dee: a call of 1,200"],
    ),
    "short-raise-unnoticed": ("wrong-size", ["Ben: a raise to 1,000", "Ana: a call of 1,000", "Turn"]),
    "skipped-player-after-action": ("skipped-player", ["Dee: a call of 600", "Eli: a call of 600"]),
    "three-cards-after-action": ("wrong-count", ["Eli: a dead hand"]),
    "unclear-amount": ("unclear-amount", ["Ana: a bet of 500"]),
}


@pytest.mark.skipif(not CASES.is_dir(), reason="the shared cases are absent")
@pytest.mark.parametrize("name", SHARED)
def test_a_shared_case_gets_the_ruling_in_its_first_line(name):
    text = (CASES / f"{name}.txt").read_text("utf-8")
    code, actions = SHARED[name]
    answer = play(text)
    assert (answer.status in ("to act", "finished"), answer.unplayed_from) == (True, None)
    assert set(actions) <= {action for _, action in answer.play}
    source = next(ruling.source for ruling in answer.rulings if ruling.code == code)
    numbers = re.findall(r"\b\d\d\b", text.partition("\n")[0].partition(":")[0])
    assert all(number in source.removeprefix("TDA 2024") for number in numbers)

"""Where a log leaves something open, a hand is accused only if every reading of it breaks a rule."""

import pytest
from support import hands
from support.games import Night, codes, violations
from support.hands import deal, edited, named, pokernow_log

FIVE = ("Ana", "Ben", "Cy", "Di", "Ed")


def bomb_pot(*order, after_a_hand=True):
    """Ben had the small blind and has left, so the button is dead on seat 3, and Cy is first to act."""
    night = Night(FIVE, tournament=None).play().tell("Ben", "quits the game with a stack of 4975.").remove("Ben")
    stacks = {player: night.stacks[player] for player in ("Ana", "Cy", "Di", "Ed")}
    hand = deal(stacks, seats=(1, 5, 7, 9), button=3, posts=False, number=2, tournament=None).bomb(200)
    hand.flop().check(*order[:-1]).bet(order[-1], 200).fold(*order[:-1]).win(order[-1])
    return pokernow_log([*(night.entries if after_a_hand else ()), *hand.entries])


def test_the_hand_before_places_a_bomb_pots_dead_button():
    assert codes(bomb_pot("Cy", "Di", "Ed", "Ana")) == []
    assert violations(bomb_pot("Di", "Ed", "Ana", "Cy")) == ["betting.out-of-turn"]


def test_with_no_hand_before_it_may_be_on_any_empty_seat():
    assert violations(bomb_pot("Cy", "Di", "Ed", "Ana", after_a_hand=False)) == []
    assert violations(bomb_pot("Di", "Ed", "Ana", "Cy", after_a_hand=False)) == []
    assert violations(bomb_pot("Di", "Cy", "Ed", "Ana", after_a_hand=False)) == ["betting.out-of-turn"]


def abandoned(*, rows, same_number, button):
    """The third hand, with the button on Cy, stops after so many rows. The stacks go back."""
    night = Night(FIVE).play(2)
    hand, order = night.deal()
    night.entries += [night.time, *hand.raise_to(order[0], 300).entries[:rows]]
    night.number -= same_number
    return night.wait(1).play(button=button).play(2).now


@pytest.mark.parametrize("rows", [1, 2, 3, 4, 5])
@pytest.mark.parametrize("same_number", [True, False])
@pytest.mark.parametrize("button", ["Cy", "Di"])
def test_an_abandoned_hand_may_be_dealt_again_with_the_button_where_it_was(rows, same_number, button):
    log = abandoned(rows=rows, same_number=same_number, button=button)
    assert violations(log) == []
    assert "log.cut-off" in codes(log)


def test_an_abandoned_hand_excuses_no_other_move():
    assert violations(abandoned(rows=5, same_number=False, button="Ed")) == ["blinds.wrong-move"]


def passing_over_ben(number):
    hand = deal(dict.fromkeys(FIVE, 5000), button="Ana", posts=False, number=number, tournament=None)
    hand.post("Cy", "small blind").post("Di", "big blind").fold("Ed", "Ana", "Ben", "Cy").win("Di")
    return pokernow_log(hand.entries)


def test_in_the_first_hand_of_a_late_log_anyone_may_be_new_but_the_hand_is_not_clean():
    assert violations(passing_over_ben(40)) == []
    assert hands.verdict(passing_over_ben(40)) == "unverified"
    assert violations(passing_over_ben(40), "tda") != []
    assert violations(passing_over_ben(1)) == ["blinds.wrong-player"]


def test_cards_shown_after_a_hand_that_was_cut_away_are_no_part_of_the_next():
    hand = deal(Ana=5000, Ben=5000, number=40).limp().showdown().win("Ana")
    assert violations(pokernow_log([f"{named('Ben')} shows a A♥, 2♣.", *hand.entries])) == []


def test_a_short_big_blind_in_the_first_hand_does_not_give_the_stakes():
    hand = deal(Ana=5000, Ben=70, Cy=5000, number=40).call("Cy", "Ana", to=100).showdown().win("Ana")
    assert hands.codes(pokernow_log(hand.entries)) == ["log.stakes-unknown"]


@pytest.mark.parametrize(("by", "found"), [(230, []), (200, []), (210, ["betting.misstated"])])
def test_a_raise_over_a_short_big_blind_counts_from_the_post_or_from_the_stake(by, found):
    hand = deal(Ana=5000, Ben=70, Cy=5000).raise_to("Cy", 300).fold("Ana").showdown(Cy="Ah Ad").win("Cy")
    (line,) = (line for line in hand.text.splitlines() if " raises " in line)
    assert hands.violations(edited(hand, line, f"Cy: raises {by} to 300")) == found

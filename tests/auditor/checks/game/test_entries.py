"""A host who merges two rooms by hand removes players with their chips, and seats them anew."""

import pytest
from support.game_cases import FIVE, two_tables
from support.games import Night, codes


def ana_removed():
    return Night(FIVE).play().tell("Ana", "quits the game with a stack of 5000.").remove("Ana").play()


@pytest.mark.parametrize(("stack", "expected"), [(5000, []), (5500, ["tournament.chips-changed"])])
def test_a_player_who_is_seated_again_keeps_their_chips(stack, expected):
    assert codes(ana_removed().buy_in("Ana", 2, stack).play(button="Cy", small="Di", big="Ed").now) == expected


def test_once_players_are_moved_by_hand_an_odd_stack_may_be_from_another_room():
    night = ana_removed().buy_in("Ana", 2, 5000).play(button="Cy", small="Di", big="Ed")
    assert codes(night.buy_in("Flo", 4, 8436).play().now, "ppt") == ["tournament.unknown-arrival"]


def test_a_wrong_stack_for_the_whole_field_is_said_once():
    assert codes(two_tables(4, 4), "tda", starting_stack=400000) == ["tournament.starting-stack"]

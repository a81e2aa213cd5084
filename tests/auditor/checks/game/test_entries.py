"""A host who merges two rooms by hand removes players with their chips, and seats them anew."""

from support.game_cases import FIVE, two_tables
from support.games import Night, codes


def ana_removed():
    return Night(FIVE).play().tell("Ana", "quits the game with a stack of 5000.").remove("Ana").play()


def test_once_players_are_moved_by_hand_an_odd_stack_may_be_from_another_room():
    night = ana_removed().buy_in("Ana", 2, 5000).play(button="Cy", small="Di", big="Ed")
    assert codes(night.buy_in("Flo", 4, 8436).play().now, "ppt") == [
        "tournament.table-missing",
        "tournament.unknown-arrival",
    ]


def test_a_wrong_stack_for_the_whole_field_is_said_once():
    assert codes(two_tables(4, 4), "tda", starting_stack=400000) == ["tournament.starting-stack"]

"""What spans hands when the game changes."""

import pytest
from support.games import codes, findings, violations
from support.rotations import HOLDEM, NO_LIMIT, OMAHA_8, RAZZ, STUD, STUD_8, Rotation

from auditor.rules.model import Level

MIXED = "Mixed Hold'em"


def horse(**options):
    night = Rotation("HORSE", **options).round(HOLDEM, 2).round(OMAHA_8, 2)
    return night.round(RAZZ, 2).round(STUD, 2).round(STUD_8, 1)


def schedule(*big_blinds):
    return tuple(Level(small_blind=big // 2, big_blind=big) for big in big_blinds)


@pytest.mark.parametrize("tournament", [900, None])
@pytest.mark.parametrize("rules", [None, "tda"])
def test_a_whole_rotation_is_clean(tournament, rules):
    assert codes(horse(tournament=tournament).round(HOLDEM, 3).stars, rules) == []


def test_the_button_is_followed_from_one_flop_game_into_the_next():
    night = Rotation("HORSE").round(HOLDEM, 2).round(OMAHA_8, button="Ben")
    assert codes(night.stars) == ["blinds.wrong-move"]


def test_a_house_may_forbid_moving_the_button_during_stud():
    log = horse().round(HOLDEM, button="Cy").stars
    assert violations(log, "tda") == []
    assert violations(log, "tda", button_moved_during_stud="forbid") == ["blinds.moved-during-stud"]


def test_the_button_is_free_after_stud_once_the_players_have_changed():
    assert codes(horse(tournament=None).remove("Di").round(HOLDEM, button="Cy").stars) == []


def test_chips_that_appear_during_stud_are_found():
    (finding,) = findings(horse().change(Ben=200).round(STUD_8).stars)
    assert (finding.severity, finding.player) == ("violation", "Ben")


@pytest.mark.parametrize("minutes_saved", [0, 1])
def test_a_stud_hand_that_is_missing_accuses_nobody(minutes_saved):
    night = horse()
    kept = night.hands[:]
    night.round(STUD_8).wait(-minutes_saved).hands = kept
    assert codes(night.round(STUD_8).stars) == ["log.gap"]


def test_a_level_with_no_deal_takes_its_game_with_it():
    night = Rotation("HORSE").round(HOLDEM, 2).wait(2).level_up(levels=2).round(RAZZ)
    assert codes(night.stars) == []


def test_a_game_that_is_not_in_the_mix_is_one_finding():
    night = Rotation("HORSE").round(HOLDEM, 2).round(NO_LIMIT).round(OMAHA_8)
    assert codes(night.stars) == ["betting.game-out-of-order"]


def test_a_house_sets_its_own_order():
    log = Rotation(tournament=None).round(HOLDEM, 2).round(STUD).stars
    order = ("fixed-limit holdem", "fixed-limit razz", "fixed-limit stud")
    assert codes(log, "tda") == []
    assert codes(log, "tda", order_of_games=order) == ["betting.game-out-of-order"]
    assert codes(log, "tda", order_of_games=order[::-1]) == []


def test_a_schedule_may_repeat_its_blinds():
    log = Rotation("HORSE").round(HOLDEM, 2).level_up().round(OMAHA_8, 2).level_up(100, 200).round(RAZZ).stars
    assert codes(log, "tda", levels=schedule(100, 100, 200)) == []
    assert codes(log, "tda", levels=schedule(100, 100, 150, 200)) == ["tournament.wrong-level"]


def test_each_game_of_a_level_may_have_its_own_stakes():
    night = Rotation(MIXED).round(HOLDEM, 2).level_up(25, 50, levels=0).round(NO_LIMIT, 2)
    night.level_up(levels=0).round(HOLDEM, 2).level_up(100, 200).round(HOLDEM)
    assert codes(night.stars, "tda", levels=schedule(50, 200), level_minutes=6) == []


@pytest.mark.parametrize(("big_blind", "expected"), [(100, []), (80, ["tournament.wrong-level"])])
def test_stakes_may_not_fall_below_those_at_which_the_game_was_last_played(big_blind, expected):
    night = Rotation(MIXED).round(HOLDEM, 2).level_up(25, 50).round(NO_LIMIT, 2)
    assert codes(night.level_up(big_blind // 2, big_blind).round(HOLDEM).stars) == expected


def test_the_home_game_allows_stud_at_its_cash_table_only():
    assert codes(Rotation(tournament=None).round(STUD).stars, "home-game", cash_levels=()) == []
    assert codes(Rotation().round(STUD).stars, "home-game") == ["betting.game-not-allowed"]

"""Every change of stack has one cause, and no single line turns the check of stacks off."""

import copy

import pytest
from support.game_cases import FIVE, cash
from support.games import Night, audited, codes, violations
from support.hands import named

from auditor.checks.game.judging import judge_game


def causes(log):
    return [(change.player, change.cause, change.amount // 100) for change in audited(log).changes]


def test_a_cash_game_in_the_account():
    night = cash(("Ana", "Ben", "Cy")).play(3).buy_in("Di", 7, 2000).host_sets("Ben", 6000).play(button="Ana")
    left_with = night.stacks["Di"]
    night.tell("Di", f"quits the game with a stack of {left_with}.").remove("Di").play(button="Ben")
    opening = [(player, "opening", 5000) for player in ("Ana", "Ben", "Cy")]
    assert causes(night.now) == [*opening, ("Di", "buy-in", 2000), ("Ben", "host", 1000), ("Di", "cash-out", -2000)]


def test_where_no_buy_in_is_logged_a_player_who_is_back_with_less_took_a_new_seat():
    night = cash().play(4).remove("Di").play(3).seat("Di", 7, 1000).change(Ana=300).play(button="Ana")
    assert causes(night.stars)[4:] == [("Ana", "top-up", 300), ("Di", "cash-out", -5000), ("Di", "buy-in", 1000)]
    assert violations(night.stars) == []


@pytest.mark.parametrize(
    ("line", "code"),
    [
        (f"The admin approved the player {named('Ana')} participation with a stack of 6000.", "stacks.unexplained"),
        (f"The player {named('Ana')} rebought. New stack 6000.", "stacks.unexplained"),
        (f"The player {named('Ana')} joined the game with a stack of 6000.", "stacks.mismatch"),
        (f"The player {named('Ana')} sit back with the stack of 6000.", "stacks.mismatch"),
        (f"The player {named('Ana')} was moved to table #2.", "stacks.mismatch"),
        (f"The player {named('Ana')} quits the game with a stack of 5000.", "stacks.mismatch"),
        ("gg", "stacks.unexplained"),
    ],
)
def test_a_line_that_states_a_stack_does_not_reset_it(line, code):
    assert code in codes(Night().play(4).say(line).change(Ana=1000).play(2).now)


@pytest.mark.parametrize("line", ["Ana leaves the table", "Ana joins the table at seat #1"])
def test_leaving_the_table_explains_no_chips(line):
    night = Night().play(4)
    night.hands[-1].lines.append(line)
    assert codes(night.change(Ana=1000).play(2).stars) == ["stacks.mismatch"]


def test_one_zoom_header_leaves_the_stacks_checked():
    log = Night().play(4).change(Ana=1000).play(2).stars.replace("PokerStars Hand", "PokerStars Zoom Hand", 1)
    assert codes(log) == ["stacks.mismatch"]


def test_a_round_rise_in_a_log_that_begins_late_may_be_an_add_on():
    assert violations(Night().lose(2).play(2).change(Ana=2000).play().stars) == []
    assert violations(Night().lose(2).play(2).change(Ana=2025).play().stars) == ["stacks.mismatch"]


def in_cents(**stated):
    night = cash(FIVE).play(5)
    for player in FIVE:
        night.tell(player, f"stand up with the stack of {stated.get(player, '50.00')}.")
    return night.now


def test_a_change_of_unit_applies_to_everyone():
    assert codes(in_cents()) == []
    assert {cause for _, cause, _ in causes(in_cents())} == {"opening", "unit"}


def test_or_to_nobody():
    assert codes(in_cents(**dict.fromkeys(FIVE, "5000.00"))) == []
    assert codes(in_cents(Cy="5000.00")) == ["stacks.mismatch"]


def test_a_table_played_on_while_the_logs_owner_sat_at_another():
    night = Night(options={"table": "900 1"}).play(2)
    night.options["table"] = "900 2"
    night.remove("Ben").remove("Cy").remove("Di").seat("Ed", 3, 4000).play(2)
    night.options["table"] = "900 1"
    night.remove("Ed").seat("Ben", 3, 4100).seat("Cy", 5, 5900).play()
    assert violations(night.stars) == []
    assert "log.gap" in codes(night.stars)


def test_a_cash_player_who_just_vanishes_is_asked_about():
    assert codes(cash(FIVE).play().remove("Di").play().now) == ["stacks.unexplained"]


def test_two_accounts_of_one_person_carry_one_stack():
    night = Night(FIVE).play().tell("Ana", "quits the game with a stack of 5000.").remove("Ana").play()
    log = night.buy_in("Ana2", 2, 5000).play(button="Cy", small="Di", big="Ed").now
    apart = audited(log)
    one_person = {change.who: "Ana" for change in apart.changes if change.player in ("Ana", "Ana2")}
    assert codes(log) == ["tournament.chips-removed"]
    assert judge_game(apart.tables, apart.rules, one_person).findings == []


def test_a_wrong_stack_that_the_host_puts_right_before_the_deal_is_no_fault():
    night = Night(FIVE).play().tell("Ana", "quits the game with a stack of 5000.").remove("Ana").play()
    night.buy_in("Ana", 2, 5050).host_sets("Ana", 5000)
    assert violations(night.play(button="Cy", small="Di", big="Ed").now) == []


def test_a_new_buy_in_is_no_fault_where_the_game_only_looks_like_a_tournament():
    night = cash(FIVE).play()
    for blind in (50, 100, 200):
        night.raise_blinds(blind, 2 * blind).play()
    night.tell("Ana", f"quits the game with a stack of {night.stacks['Ana']}.").remove("Ana").play()
    log = night.buy_in("Ana", 1, 8000).play().now
    assert audited(log).opener.is_tournament
    assert "stacks.unexplained" in codes(log)
    assert "tournament.carried-stack" not in codes(log)


def test_an_unfinished_hand_makes_no_chips():
    night = Night().play(4)
    del night.entries[-3:]
    assert "stacks.unexplained" not in codes(copy.deepcopy(night).play().now)
    assert "stacks.unexplained" in codes(night.change(Ana=1000).play().now)

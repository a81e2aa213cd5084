import csv
from datetime import timedelta
from decimal import Decimal

import pytest
from support.cli import floorcall, log_of, night, write
from support.hands import START, deal

from auditor import audit, player_stats

pytestmark = pytest.mark.usefixtures("here")
both_sites = pytest.mark.parametrize("form", ["text", "csv"])


def figures(*logs):
    """Hands, net, VPIP and PFR by player."""
    audit([write(f"{index}.log", log) for index, log in enumerate(logs)])
    return {row["player"]: (row["hands"], row["net"], row["vpip"], row["pfr"]) for row in player_stats()}


def three(**more):
    return deal(**{"Ana": 5000, "Ben": 5000, "Cy": 5000} | more)


@both_sites
def test_a_limp_a_raise_and_a_squeeze(form):
    hand = deal(dict.fromkeys("ABCDEF", 200), blinds=(1, 2), button="D", tournament=None)
    hand.call("A").fold("B").raise_to("C", 8).call("D").raise_to("E", 36).fold("F", "A").call("C").fold("D")
    assert figures(getattr(hand.flop().bet("E", 40).fold("C").win("E"), form)) == {
        "A": (1, -2, 100, 0),
        "B": (1, 0, 0, 0),
        "C": (1, -36, 100, 100),
        "D": (1, -8, 100, 0),
        "E": (1, 48, 100, 100),
        "F": (1, -2, 0, 0),
    }


@both_sites
def test_a_walk_is_no_opportunity(form):
    assert figures(getattr(three().fold("Cy", "Ana").win("Ben"), form))["Ben"] == (1, 50, None, None)


@both_sites
def test_completing_counts_and_checking_or_a_later_bet_does_not(form):
    hand = three().fold("Cy").call("Ana").check("Ben").flop().check("Ana").bet("Ben", 100).fold("Ana").win("Ben")
    found = figures(getattr(hand, form))
    assert (found["Ana"], found["Ben"]) == ((1, -100, 100, 0), (1, 100, 0, 0))


def test_a_checked_straddle_is_not_voluntary():
    hand = three().post("Cy", "straddle").call("Ana").fold("Ben").check("Cy").showdown().win("Ana")
    assert figures(hand.csv)["Cy"] == (1, -200, 0, 0)


@both_sites
@pytest.mark.parametrize(("stack", "pfr"), [(100, 0), (101, 100)])
def test_an_all_in_above_the_bet_is_a_raise_however_short(form, stack, pfr):
    hand = three(Cy=stack).all_in("Cy").fold("Ana")
    (hand.call if pfr else hand.check)("Ben").showdown().win("Ben")
    assert figures(getattr(hand, form))["Cy"] == (1, -stack, 100, pfr)


@both_sites
def test_being_all_in_by_a_post_is_no_opportunity(form):
    hand = three(Ben=100).call("Cy").fold("Ana").showdown().win("Ben")
    assert figures(getattr(hand, form))["Ben"] == (1, 150, None, None)


def test_a_bomb_pot_has_no_preflop_figures():
    hand = three(posts=False).bomb(200).showdown().win("Ana")
    assert figures(hand.csv) == {"Ana": (1, 400, None, None), "Ben": (1, -200, None, None), "Cy": (1, -200, None, None)}


def test_the_fold_of_a_player_sitting_out_is_no_decision():
    text = three().fold("Cy", "Ana").win("Ben").text.replace("Cy (5000 in chips)", "Cy (5000 in chips) is sitting out")
    assert figures(text)["Cy"] == (1, 0, None, None)


def test_net_is_after_rake():
    hand = three(blinds=("0.10", "0.25"), sign="$").limp().showdown().rake("0.03").win("Ana")
    assert figures(hand.text)["Ana"][1] == Decimal("0.47")


def test_counts_are_added_over_hands_and_a_cut_off_hand_counts_for_nobody():
    text = log_of(night(4, small_raise_in=1))
    assert figures(text[: text.rindex("Ana: folds")])["Cy"] == (3, 0, Decimal("33.33"), Decimal("33.33"))


def test_units_are_never_added_up():
    tables = [{}, {"sign": "$"}, {"tournament": None}]
    figures(*(three(number=n, table=f"T{n}", **t).fold("Cy", "Ana").win("Ben").text for n, t in enumerate(tables, 1)))
    assert {row["unit"]: row["net"] for row in player_stats() if row["player"] == "Ben"} == {
        "tournament chips": 50,
        "USD": 50,
        "play money": 50,
    }


def test_two_people_of_one_name_are_told_apart():
    figures(log_of(night(1), "pokernow"))
    assert "Account" not in floorcall("stats").out
    figures(log_of(night(1, start=START + timedelta(days=7)), "pokernow").replace("Ana0000000", "Ana1111111"))
    assert [line.split()[-1] for line in floorcall("stats").out.splitlines() if line.startswith("Ana")] == [
        "pokernow:Ana0000000",
        "pokernow:Ana1111111",
    ]


def test_a_name_is_no_formula_in_csv():
    figures(log_of(night(1, names=("=1+1", "Ben", "Cy"))))
    rows = csv.DictReader(floorcall("stats", "--format", "csv").out.splitlines())
    assert {row["player"]: row["net"] for row in rows} == {"Cy": "150", "'=1+1": "-50", "Ben": "-100"}

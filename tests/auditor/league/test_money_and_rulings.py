from collections import Counter
from decimal import Decimal

import pytest
from support.cli import as_json, floorcall, write
from support.games import Night
from support.result_cases import audited, cash_night, column, freeze_out, game

pytestmark = pytest.mark.usefixtures("here")


def settled():
    """What each player gets from the payments, which must be their balance."""
    result, gets = game(), Counter()
    for payment in result["payments"]:
        gets[payment["to"]] += payment["amount"]
        gets[payment["from"]] -= payment["amount"]
    assert column("balance", result) == {name: gets[name] for name in column("balance", result)}
    return [gets[name] for name in ("Ana", "Ben", "Cy", "Di")]


def tournament(*terms):
    audited(freeze_out().now)
    assert floorcall("declare", "0.txt", "--buy-in", 10, *terms).status == 0


@pytest.mark.parametrize(
    ("terms", "balances"),
    [
        (["--payouts", "70%/30%"], [18, 2, -10, -10]),
        (["--payouts", "20/12", "--bounty", 2], [18, 2, -10, -10]),
        (["--payouts", "70%/30%", "--chop", "Ana=21", "--chop", "Ben=19"], [11, 9, -10, -10]),
    ],
    ids=["percentages", "bounties", "a chop"],
)
def test_a_tournament_is_settled(terms, balances):
    tournament(*terms)
    assert settled() == balances


def test_terms_that_do_not_add_up_change_nothing():
    tournament("--payouts", "70%/30%")
    before = game()
    for terms in (["--payouts", "30/20"], ["--payouts", "60%/30%"], ["--chop", "Ana=5"], ["--bounty", 11]):
        assert floorcall("declare", "0.txt", "--title", "Changed", *terms).status == 2
    assert game() == before


def test_a_chip_value_turns_chips_into_money():
    audited(cash_night().now)
    floorcall("declare", "0.txt", "--chip-value", "0.01")
    assert settled() == [0, Decimal("-0.25"), Decimal("0.25"), 0]


@pytest.mark.parametrize(
    ("rule", "balances"), [("--rake-to-payers", [300, -100, -100, -100]), ("--rake-equally", [285, -95, -95, -95])]
)
def test_rake_is_given_back_and_top_ups_are_inferred(rule, balances):
    night = Night(tournament=None, blinds=(50, 100), options={"club": "Club #1"})
    hand, _ = night.deal()
    night.keep(hand.limp().showdown().rake(20).win("Ana"))
    audited(night.change(Di=600).play(4).stars)
    floorcall("declare", "0.txt", rule)
    assert settled() == balances
    assert column("inferred") == {"Ana": 0, "Ben": 0, "Cy": 0, "Di": 600}


@pytest.mark.parametrize(
    ("adjustment", "figure", "now", "was"),
    [
        (["--place", 2], "prize", 12, 0),
        (["--money", 3, "--from", "Ana"], "net", -7, -10),
        (["--points", 2], "points", 2, None),
    ],
    ids=["place", "money", "points"],
)
def test_a_ruling_stands_beside_the_unadjusted_figure(adjustment, figure, now, was):
    tournament("--payouts", "70%/30%")
    assert floorcall("uphold", 3, "--note", "Misdeal", "--player", "Cy", *adjustment).status == 0
    assert (column(figure)["Cy"], column("unadjusted")["Cy"][figure]) == (now, was)
    assert sum(settled()) == 0


def test_rulings_outlive_other_rules_and_a_longer_download_and_can_be_withdrawn():
    audited(cash_night().now)
    floorcall("dispute", 2, "--note", "Out of turn?", "--author", "Ben")
    floorcall("uphold", 2, "--note", "It was", "--player", "Di", "--chips", 30, "--author", "Host")
    floorcall("audit", write("longer.csv", cash_night(9).now), "--rules", "home-game")
    assert settled() == [-10, -35, 15, 30]
    assert column("unadjusted")["Di"]["net"] == 0
    floorcall("dismiss", 2, "--note", "It was not", "--withdraws", 2, "--author", "Host")
    assert settled() == [0, -25, 25, 0]
    assert [(each["decision"], each["author"], each["withdrawn"]) for each in as_json("rulings")["rulings"]] == [
        ("disputed", "Ben", False),
        ("upheld", "Host", True),
        ("dismissed", "Host", False),
    ]

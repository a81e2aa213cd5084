from decimal import Decimal

import pytest
from support.cli import as_json, floorcall, log_of, night, write
from support.seasons import SEASON, balances, league, live, ok, points, table, tournament

pytestmark = pytest.mark.usefixtures("here")


def test_a_whole_season():
    """Each night four pay 20, of which 2 is the fund's. The pool of 72 pays 54 and 18: +34, -2, -20, -20."""
    money = "buy_in = 20\nfund = 2\npayout_percent = [75, 25]\nbest = 3\n"
    league(money + "points = [10, 6, 3, 1]")
    floorcall(
        "audit",
        tournament("2025-01-10", "Ana Ben Cy Di"),
        tournament("2025-02-07", "Ben Cy Ana Di"),
        tournament("2025-03-07", "Zed Di Ben Cy", "now"),
    )
    roster = "".join(f'[[players]]\nname = "{name}"\n' for name in ("Ben", "Cy", "Di"))
    league(money + "points = [10, 6, 3, 1]", roster)
    live("2025-04-04", "Cy Ana Di Ben")
    for day in ("2025-01-10", "2025-02-07", "2025-03-07", "2025-04-04"):
        ok("post", day)
    # Ana 10+3+6; Ben 6+10+3 (1 dropped); Cy 3+6+10 (1); Di 1+6+3 (1). The three on 19 each have a 1st, 2nd and 3rd,
    # and Ben and Cy a 4th as well.
    posted = [(1, "Ben", 19), (1, "Cy", 19), (3, "Ana", 19), (4, "Zed", 10), (5, "Di", 10)]
    assert table() == posted
    assert balances() == {"Ana": 12, "Ben": -8, "Cy": -8, "Di": -62, "Zed": 34, "Season fund": 32}
    ok("paid", "Di", "Zed", "30")

    merge = ("people", "merge", "Ana", "Zed", "--name", "Ana")
    assert "Zed is now counted as one person with Ana" in floorcall(*merge).err
    assert table() == posted
    ok(*merge, "--accept")
    assert points() == {"Ana": 10 + 10 + 6, "Ben": 19, "Cy": 19, "Di": 10}

    ruling = ("uphold", "--game", "2025-02-07", "--player", "Ben", "--place", "4", "--note", "Soft play")
    assert "Ben: place 1 → 4, points 10 → 1, net 34 → -20, prize 54 → 0." in floorcall(*ruling).err
    assert as_json("rulings")["rulings"] == []
    ok(*ruling, "--accept")
    # The places are now Ana 1 2 1 2, Ben 2 4 3 4, Cy 3 1 4 1 and Di 4 3 2 3.
    ruled = [(1, "Ana", 26), (2, "Cy", 23), (3, "Di", 12), (4, "Ben", 10)]
    assert table() == ruled

    league(money + 'points = "2 * (players - place) + 5 * (place = 1)"\nfund_percent = [70, 30]', roster)
    assert table() == ruled and "4 games that would change" in ok("standings")
    assert floorcall("post", "--corrections").status == 2
    ok("post", "--corrections", "--accept", "--note", "New scoring")
    assert table() == [(1, "Ana", 11 + 11 + 4), (2, "Cy", 11 + 11 + 2), (3, "Di", 4 + 2 + 2), (4, "Ben", 4 + 2)]
    assert balances() == {
        "Ana": 34 - 2 + 34 - 2 - 30 + Decimal("22.40"),
        "Cy": -20 + 34 - 20 + 34 + Decimal("9.60"),
        "Ben": -2 - 20 - 20 - 20,
        "Di": -20 - 20 - 2 - 20 + 30,
        "Season fund": 0,
    }
    after = as_json("standings")
    assert after["notes"] == [] and len(after["corrections"]) == 1 + 1 + 4
    assert sum("(Soft play)" in line for line in after["corrections"]) == 1
    assert "up to date" in ok("post", "--corrections")


def test_a_change_of_rules_waits_to_be_accepted():
    league('rules = "badger"')
    floorcall("audit", tournament("2025-03-07", "Ana Ben Cy Di"))
    ok("post")
    league('rules = "ppt"')
    assert "1 game that would change" in ok("league")
    assert points()["Ana"] == 4 and "Ana: points 4 → 17." in floorcall("post").err
    ok("post", "--accept")
    assert points()["Ana"] == 17


def test_renaming_the_season_or_listing_the_players_corrects_nothing():
    league()
    floorcall("audit", tournament("2025-03-07", "Ana Ben Cy"), tournament("2025-03-14", "Ana Ben Cy", "now"))
    ok("post", "2025-03-07")
    ok("post", "2025-03-14")
    roster = "".join(f'[[players]]\nname = "{name}"\n' for name in ("Ana", "Ben", "Cy"))
    league(top=roster, season=SEASON.replace("Spring", "First"))
    assert points() == {"Ana": 20, "Ben": 12, "Cy": 6} and as_json("standings")["notes"] == []
    assert as_json("stats", "--season", "First") == as_json("stats") != {"players": []}
    league("points = [1]", roster)
    assert points() == {"Ana": 20, "Ben": 12, "Cy": 6}


def test_a_ruling_outlives_the_players_name_on_the_roster():
    league(top='[[players]]\nname = "Anna"\naliases = ["Ana"]')
    floorcall("audit", tournament("2025-03-07", "Ana Ben Cy"))
    ok("uphold", "--game", "2025-03-07", "--player", "Anna", "--points", "-2", "--note", "Late")
    league(top='[[players]]\nname = "Annie"\naliases = ["Ana"]')
    assert points()["Annie"] == 8


def test_posted_money_neither_enters_nor_leaves_the_balances_unaccepted():
    league("buy_in = 10")
    floorcall("audit", write("cash.txt", log_of(night(2, tournament=None))))
    ok("post")
    live("2025-03-14", "Di Ed")
    ok("post")
    league("chip_value = 1")
    assert balances() == {"Di": 10, "Ed": -10}
    ok("post", "--corrections", "--accept")
    assert balances().keys() == {"Ana", "Ben", "Cy"}

from datetime import timedelta
from decimal import Decimal

import pytest
from support.cli import as_json, floorcall, log_of, night, write
from support.hands import START, deal
from support.result_cases import audited, freeze_out

from auditor.export.serializing import to_json
from auditor.league.league_file import league_path
from auditor.league.opening import open_league
from auditor.stats.filters import Filter
from auditor.store.database import database_path
from auditor.views.player import player_data

pytestmark = pytest.mark.usefixtures("here")


def page(name, *, private=False, **filter):
    with open_league() as league:
        return player_data(league, league.people.find(name), Filter(**filter), private=private)


def steal(number, blinds=(1, 2), **table):
    """A night of its own, `number` weeks on, in which Cy takes the blinds."""
    hand = deal(
        Ana=500, Ben=500, Cy=500, blinds=blinds, sign="$", number=number, table=f"T{number}",
        time=START + timedelta(weeks=number), **table,
    )  # fmt: skip
    return hand.raise_to("Cy", 3 * blinds[1]).fold("Ana", "Ben").win("Cy").text


def test_luck_is_what_an_all_in_paid_beyond_its_odds():
    """On the turn two kings of 44 cards save Ben, so Ana's share of the 4400 is 4200."""
    hand = deal(Ana=2200, Ben=2200).limp().flop().check("Ana", "Ben").turn().all_in("Ana", "Ben")
    audited(hand.showdown().win("Ana").text)
    assert [(row["net"], row["adjusted_net"], row["luck"]) for row in as_json("stats")["players"]] == [
        (2200, 2000, 200), (-2200, -2000, -200),
    ]  # fmt: skip
    assert page("Ben")["winnings"][-1] == {"hands": 1, "net": -2200, "adjusted_net": -2000}
    assert page("Ben")["notable"] == {"won": [], "lost": ["ps-1"], "all_ins": ["ps-1"]}


def test_filters_and_big_blinds_for_each_hands_own_stakes():
    audited(steal(1), steal(2, (5, 5)), steal(3, game="Omaha", limit="Pot Limit"))
    league_path(database_path()).write_text(
        'name = "L"\n[[seasons]]\nname = "Spring"\nstarts = 2025-03-20\nends = 2025-06-01\npoints = [1]\n'
    )

    def cy(*options):
        (row,) = as_json("stats", "--player", "cy", *options)["players"]
        return row["hands"], row["net"], row["bb_per_100"]

    assert cy() == (3, 16, Decimal("166.67"))  # 1.5, 2 and 1.5 big blinds
    assert cy("--variant", "holdem") == (2, 13, 175)
    assert cy("--stakes", "1/2") == (2, 6, 150)
    assert cy("--season", "Spring", "--variant", "holdem") == (1, 10, 200)
    assert "Hold'em and Omaha are counted together" in floorcall("stats").out
    assert "together" not in floorcall("stats", "--variant", "omaha", "--player", "Cy").out
    assert page("Cy")["choices"] == {"USD": {"holdem": ["1/2", "5/5"], "omaha": ["1/2"]}}
    assert [row["net"] for row in page("Cy")["over_time"]] == [3, 10, 3]


@pytest.mark.parametrize("option", ["--variant", "--stakes", "--season", "--player"])
def test_a_filter_that_makes_no_sense_is_a_wrong_call(option):
    audited(steal(1))
    status, out, err = floorcall("stats", option, "bridge")
    assert (status, out) == (2, "") and ('"bridge"' in err or "no season" in err)


def test_a_game_declared_a_tournament_is_not_added_to_cash():
    audited(log_of(night(2), "pokernow"))
    assert {row["unit"] for row in as_json("stats")["players"]} == {"chips"}
    (game,) = as_json("games")["games"]
    floorcall("declare", game["game"], "--kind", "tournament")
    assert {row["unit"] for row in as_json("stats")["players"]} == {"tournament chips"}
    assert page("Cy")["totals"]["hands"] == 2


def test_the_page_and_the_command_agree_and_the_hands_behind_are_the_latest_first():
    audited(log_of(night(4)))
    data, (row,) = page("Cy"), as_json("stats", "--player", "Cy")["players"]
    assert row | data["totals"] == row | {"all_ins": 0}
    steals = next(each for each in data["statistics"] if each["key"] == "pfr")
    assert (steals["hands_done"], steals["hands_passed"]) == (["ps-4", "ps-1"], ["ps-3", "ps-2"])


def test_cards_that_were_never_shown_are_private():
    hidden = deal(Ana=5000, Ben=5000).dealt("Ana", "8s 5d").fold("Ben").win("Ana")
    shown = deal(hidden.stacks, number=2, button="Ana").limp().showdown(Ana="Qh Ah").win("Ben")
    audited(log_of([hidden, shown]))
    squares = [(cell["cards"], cell["row"], cell["column"], cell["net"]) for cell in page("Ana", private=True)["grid"]]
    assert squares == [("AQs", 0, 2, -100), ("85o", 9, 6, 50)]
    assert [cell["cards"] for cell in page("Ana")["grid"]] == ["AQs"]
    assert "8s" not in to_json(page("Ana"))


def test_head_to_head_shares_a_pot_among_those_who_paid_it():
    hand = deal(Ana=5000, Ben=5000, Cy=5000).raise_to("Cy", 300).call("Ana").fold("Ben").showdown().win("Ana")
    audited(hand.text)

    def against(name):
        return {r["player"]: (r["net"], r["showdowns"], r["won"], r["lost"]) for r in page(name)["head_to_head"]}

    assert against("Ana") == {"Ben": (100, 0, 0, 0), "Cy": (300, 1, 1, 0)}
    assert against("Cy") == {"Ana": (-300, 1, 0, 1), "Ben": (0, 0, 0, 0)}


def test_a_tournament_record_leaves_out_what_is_unknown():
    """Ana wins $28 for $11 and knocks out three, then ties for second of three at a table with no log or money."""
    audited(freeze_out().stars)
    floorcall("claim", write("live.csv", "player,place\nBen,1\nAna,2\nCy,2\n"), "--live", "2025-04-01")
    record = page("Ana")["tournaments"]
    assert [each["place"] for each in record.pop("finishes")] == [2, 1]
    assert record == {
        "played": 2, "entries": 2, "wins": 1, "in_the_money": 100, "paid": 1, "prizes_unknown": 1,
        "average_finish": Decimal("1.75"), "average_field": Decimal("3.5"), "places_unknown": 0, "knockouts": 3,
        "returns": [{"currency": "USD", "played": 1, "cost": 11, "net": 17, "roi": Decimal("154.55")}],
        "returns_unknown": 1,
    }  # fmt: skip


def test_finishing_below_the_paid_places_is_a_known_loss():
    audited(freeze_out().stars)
    record = page("Di")["tournaments"]
    assert (record["in_the_money"], record["average_finish"], record["returns"][0]["roi"]) == (0, 4, -100)

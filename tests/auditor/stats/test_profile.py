from datetime import timedelta
from decimal import Decimal

import pytest
from support.cli import as_json, floorcall, log_of, night, write
from support.hands import START, deal
from support.result_cases import audited, freeze_out

from auditor.league.league_file import league_path
from auditor.league.opening import open_league
from auditor.stats.filters import Filter, choices
from auditor.stats.players import PlayerRow
from auditor.stats.profile import GRID
from auditor.store.database import database_path
from auditor.views.player import player_pages

pytestmark = pytest.mark.usefixtures("here")


def page(name, *, private=False, **filter):
    with open_league() as league:
        return player_pages(league, [league.people.find(name)], Filter(**filter), private=private)[0]


def keys(hands):
    return [hand.key for hand in hands]


def steal(number, blinds=(1, 2), **table):
    """A night of its own, `number` weeks on, in which Cy takes the blinds."""
    hand = deal(
        Ana=500,
        Ben=500,
        Cy=500,
        blinds=blinds,
        sign="$",
        number=number,
        table=f"T{number}",
        time=START + timedelta(weeks=number),
        **table,
    )
    return hand.raise_to("Cy", 3 * blinds[1]).fold("Ana", "Ben").win("Cy").text


def test_luck_is_what_an_all_in_paid_beyond_its_odds():
    """On the turn two kings of 44 cards save Ben, so Ana's share of the 4400 is 4200."""
    hand = deal(Ana=2200, Ben=2200).limp().flop().check("Ana", "Ben").turn().all_in("Ana", "Ben")
    audited(hand.showdown().win("Ana").text)
    assert [(row["net"], row["adjusted_net"], row["luck"]) for row in as_json("stats")["players"]] == [
        (2200, 2000, 200),
        (-2200, -2000, -200),
    ]
    ben = page("Ben").profile
    assert ben.winnings == [(0, 0, 0), (1, -2200_00, -2000_00)]
    assert (keys(ben.biggest_wins), keys(ben.biggest_losses), keys(ben.all_ins)) == ([], ["ps-1"], ["ps-1"])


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
    with open_league() as league:
        assert choices(league, person=league.people.find("Cy")) == {"USD": {"holdem": ["1/2", "5/5"], "omaha": ["1/2"]}}
    assert [figures.net for figures in page("Cy").profile.over_time.values()] == [3_00, 10_00, 3_00]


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
    assert page("Cy").profile.totals.hands == 2


def test_the_page_and_the_command_agree_and_the_hands_behind_are_the_latest_first():
    audited(log_of(night(4)))
    cy = page("Cy")
    (row,) = as_json("stats", "--player", "Cy")["players"]
    assert PlayerRow(cy.player, cy.account, cy.profile.unit, cy.profile.totals).as_columns() == row
    raises = cy.profile.examples["pfr"]
    assert (keys(raises.done), keys(raises.passed)) == (["ps-4", "ps-1"], ["ps-3", "ps-2"])


def test_pages_made_together_equal_those_made_one_by_one():
    audited(steal(11), steal(12, (5, 5)), freeze_out().stars)
    with open_league() as league:
        people = league.people.everyone()
        together = player_pages(league, people, private=False)
        assert together == [each for person in people for each in player_pages(league, [person], private=False)]
    assert {each.profile.unit for each in together if each.player == "Ana"} == {"USD", "tournament chips"}


def test_cards_that_were_never_shown_are_private():
    hidden = deal(Ana=5000, Ben=5000).dealt("Ana", "8s 5d").fold("Ben").win("Ana")
    shown = deal(hidden.stacks, number=2, button="Ana").limp().showdown(Ana="Qh Ah").win("Ben")
    audited(log_of([hidden, shown]))
    squares = page("Ana", private=True).profile.starting_hands
    assert {name: square.net for name, square in squares.items()} == {"AQs": -100_00, "85o": 50_00}
    assert (GRID.index("AQs"), GRID.index("85o")) == (2, 9 * 13 + 6)
    assert list(page("Ana").profile.starting_hands) == ["AQs"]
    assert "8s" in repr(page("Ana", private=True))
    assert "8s" not in repr(page("Ana"))


def test_head_to_head_shares_a_pot_among_those_who_paid_it():
    hand = deal(Ana=5000, Ben=5000, Cy=5000).raise_to("Cy", 300).call("Ana").fold("Ben").showdown().win("Ana")
    audited(hand.text)

    def against(name):
        return {each.player: (each.net, each.showdowns, each.won, each.lost) for each in page(name).profile.opponents}

    assert against("Ana") == {"Ben": (100_00, 0, 0, 0), "Cy": (300_00, 1, 1, 0)}
    assert against("Cy") == {"Ana": (-300_00, 1, 0, 1), "Ben": (0, 0, 0, 0)}


def test_a_tournament_record_leaves_out_what_is_unknown():
    """Ana wins $28 for $11 and knocks out three, then ties for second of three at a table with no log or money."""
    audited(freeze_out().stars)
    floorcall("claim", write("live.csv", "player,place\nBen,1\nAna,2\nCy,2\n"), "--live", "2025-04-01")
    ana = page("Ana").tournaments
    assert [each.place for each in page("Ana").record.games] == [2, 1]
    assert (ana.played, ana.entries, ana.wins, ana.knockouts) == (2, 2, 1, 3)
    assert (ana.in_the_money, ana.paid, ana.prizes_unknown) == (100, 1, 1)
    assert (ana.average_finish, ana.average_field, ana.places_unknown) == (Decimal("1.75"), Decimal("3.5"), 0)
    assert (ana.returns, ana.returns[0].roi, ana.returns_unknown) == ([("USD", 1, 11_00, 17_00)], Decimal("154.55"), 1)


def test_finishing_below_the_paid_places_is_a_known_loss():
    audited(freeze_out().stars)
    di = page("Di").tournaments
    assert (di.in_the_money, di.average_finish, di.returns[0].roi) == (0, 4, -100)

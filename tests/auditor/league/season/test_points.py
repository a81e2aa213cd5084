import re
from decimal import Decimal
from pathlib import Path

import pytest
from support.cli import floorcall
from support.seasons import league, live, points, tournament

from auditor.league.opening import open_league
from auditor.league.people import Person
from auditor.league.results.model import PlayerResult, Result
from auditor.league.results.points import score
from auditor.league.results.prizes import ppt_payouts, settle_tournament
from auditor.league.terms import Terms

BOOKS = Path(__file__).parents[5] / "shared" / "rulebooks"
needs_books = pytest.mark.skipif(not BOOKS.is_dir(), reason="the rule books are absent")


def field(size):
    players = [PlayerResult(Person(str(place), str(place)), place=place) for place in range(1, size + 1)]
    return Result("game", [], "tournament", "", None, None, field_size=size, players=players)


def scored(result, scheme):
    score(result, scheme)
    return [player.points for player in result.players]


def ppt_night(size):
    result = field(size)
    result.terms = Terms(buy_in=20)
    settle_tournament(result, ppt_payouts(size))
    return result


def prizes(size):
    return [player.prize / Decimal(100) for player in ppt_night(size).players if player.prize]


@needs_books
def test_every_cell_of_the_badger_table():
    line = next(line for line in (BOOKS / "badger.txt").read_text("utf-8").splitlines() if line.startswith("| 3 | 3"))
    rows = [[int(cell) for cell in re.findall(r"\d+", row)] for row in re.split(r"\|(?: \|)+", line)]
    assert [row[0] for row in rows] == list(range(3, 51))
    for size, *cells in rows:
        assert cells == scored(field(size), "badger")[: len(cells)]
        assert len(cells) >= size // 3


@needs_books
def test_every_cell_of_the_ppt_table():
    rows = re.findall(r"\| (\d+) \| Payouts (.*)\n\| Points (.*)", (BOOKS / "ppt.txt").read_text("utf-8"))
    assert [int(row[0]) for row in rows] == list(range(4, 33))
    for size, payouts, sums in rows:
        assert prizes(int(size)) == [int(cell) for cell in re.findall(r"\d+", payouts)]
        totals = [int(cell) for cell in re.findall(r"= (\d+)", sums)]
        assert scored(ppt_night(int(size)), "ppt")[:6] == scored(field(int(size)), "ppt")[:6] == totals


@pytest.mark.parametrize(
    ("scheme", "size", "top"),
    [
        ("badger", 2, [0, 0]),
        ("badger", 3, [3, 0, 0]),
        ("badger", 9, [8, 4, 2, 0]),
        ("badger", 50, [22, 15, 12, 10, 8, 7, 7, 6, 5, 5, 4, 4, 3, 3, 2, 1, 0]),
        ("ppt", 4, [17, 6, 5, 4]),
        ("ppt", 9, [39, 21, 15, 9, 8, 7, 6, 5, 4]),
        ("ppt", 32, [103, 59, 53]),
        ((Decimal(5), Decimal("2.5")), 3, [5, 2.5, 0]),
    ],
)
def test_a_sample_of_points(scheme, size, top):
    assert scored(field(size), scheme)[: len(top)] == top


def test_a_sample_of_ppt_payouts():
    assert [prizes(size) for size in (3, 4, 9, 20)] == [[60], [80], [120, 40, 20], [160, 100, 60, 40, 20, 20]]
    assert sum(prizes(41)) == 41 * 20


def test_a_ppt_rebuy_costs_six_points_down_to_the_least_of_four():
    result = field(9)
    result.players[0].rebuys = result.players[4].rebuys = 1
    assert scored(result, "ppt")[:5] == [33, 21, 15, 9, 4]


def test_tied_players_get_the_mean_of_their_places():
    result = field(4)
    result.players[2].place = 2
    assert scored(result, tuple(map(Decimal, (10, 6, 3, 1)))) == [10, 4.5, 4.5, 1]


def test_what_cannot_be_worked_out_is_unknown_and_said():
    result = field(2)
    assert scored(result, "10 / (place - 1)") == [None, 10]
    assert "divides by zero" in str(result.notes[0])
    result = field(2)
    assert scored(result, "prize") == [None, None]
    assert 'needs "prize"' in str(result.notes[0])


def test_with_no_buy_in_declared_a_formula_takes_the_sites():
    result = field(2)
    result.players[0].cost, result.players[1].cost, result.players[1].rebuys = 1100, 2200, 1
    assert scored(result, "buy_in") == [11, 11]


@pytest.mark.parametrize(("rules", "wanted"), [("badger", [4, 0, 0, 0]), ("ppt", [17, 6, 5, 4]), ("tda", [None] * 4)])
def test_a_profile_scores_outside_any_league(here, rules, wanted):
    floorcall("audit", tournament("2025-03-07", "Ana Ben Cy Di"), "--rules", rules)
    with open_league() as league:
        assert [player.points for player in league.results()[0].players] == wanted


def test_a_live_night_scores_by_its_seasons_rules(here):
    league('rules = "ppt"')
    live("2025-03-07", "Ana Ben Cy Di")
    assert points() == {"Ana": 17, "Ben": 6, "Cy": 5, "Di": 4}

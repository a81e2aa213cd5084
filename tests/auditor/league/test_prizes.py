"""Payouts by field size, deals and disqualification."""

import random
from fractions import Fraction
from itertools import permutations

import pytest
from support.cli import as_json, floorcall, write
from support.games import Night
from support.seasons import balances, league, live, ok, points, tournament

from auditor.league.results.equity import by_chips, by_icm, icm_equities
from auditor.league.terms import Terms
from auditor.league.user_input import payouts_as_typed, read_terms

pytestmark = pytest.mark.usefixtures("here")
TABLE = "buy_in = 10\npayouts_by_field = { 4 = [70, 30], 2 = [100], 6 = [50, 30, 20] }"


def column(name, *game):
    return {row["player"]: row[name] for row in as_json("results", *game)["games"][-1]["players"]}


def refused(*arguments):
    done = floorcall(*arguments)
    assert done.status == 2
    assert "Internal error" not in done.err
    return done.err


@pytest.mark.parametrize(
    ("order", "prizes"),
    [
        ("Ana Ben", [20, 0]),
        ("Ana Ben Cy", [30, 0, 0]),
        ("Ana Ben Cy Di", [28, 12, 0, 0]),
        ("Ana Ben Cy Di Ed Flo Gus", [35, 21, 14, 0, 0, 0, 0]),
    ],
)
def test_a_season_pays_by_the_size_of_the_field(order, prizes):
    league(TABLE)
    live("2025-02-01", order)
    assert list(column("prize").values()) == prizes


def test_a_games_own_payouts_replace_the_seasons_of_either_form():
    league(TABLE)
    live("2025-02-01", "Ana Ben Cy Di")
    ok("declare", "2025-02-01", "--payouts", "60%/40%")
    assert column("prize")["Ben"] == 16
    ok("declare", "2025-02-01", "--payouts", "2: 100%; 3: 75%/25%; 5: 50%/50%")
    assert column("prize")["Ben"] == 10


@pytest.mark.parametrize(
    "text", ["2: 90%", "2: 50%/30%/20%", "2: 100%; 2: 100%", "x: 100%", "2: 100%, 4: 100%", "2: 20"]
)
def test_a_table_that_cannot_pay_is_refused(text):
    live("2025-02-01", "Ana Ben")
    assert "ayouts" in refused("declare", "2025-02-01", "--buy-in", "10", "--payouts", text)


@pytest.mark.parametrize("table", ["{ 2 = [90] }", "[100]", "{ two = [100] }", "{ 2 = [100] }\npayouts = [5]"])
def test_a_wrong_table_in_the_league_file_is_named_with_its_line(table):
    league(f"payouts_by_field = {table}")
    ok_file = write("sheet.csv", "player,place\nAna,1\nBen,2\n")
    error = refused("claim", ok_file, "--live", "2025-02-01")
    assert "line 8" in error or ":8" in error


@pytest.mark.parametrize("text", ["2: 100%; 5: 70% / 30%", "70% / 30%", "60 / 40", ""])
def test_payouts_are_shown_as_they_are_typed(text):
    assert payouts_as_typed(Terms(**read_terms({"payouts": text}))) == text


def icm_over_every_finishing_order(stacks, prizes):
    equities = [Fraction(0)] * len(stacks)
    for order in permutations(range(len(stacks))):
        chance, chips = Fraction(1), sum(stacks)
        for player in order:
            chance *= Fraction(stacks[player], chips)
            chips -= stacks[player]
        for player, prize in zip(order, prizes, strict=True):
            equities[player] += chance * prize
    return equities


@pytest.mark.parametrize("seed", range(25))
def test_icm_agrees_with_every_finishing_order_and_both_deals_add_up(seed):
    chance = random.Random(seed)
    stacks = [chance.randint(1, 50_000) for _ in range(chance.randint(2, 6))]
    prizes = sorted((chance.choice([0, chance.randint(1, 20_000)]) for _ in stacks), reverse=True)
    exact = icm_over_every_finishing_order(stacks, prizes)
    assert icm_equities(stacks, prizes) == exact
    assert all(abs(share - due) < 1 for share, due in zip(by_icm(stacks, prizes), exact, strict=True))
    assert sum(by_icm(stacks, prizes)) == sum(by_chips(stacks, prizes)) == sum(prizes)


def test_icm_is_given_for_ten_players_and_not_for_thirty_who_are_all_paid():
    assert by_icm([500] * 10, range(1000, 0, -100)) == [550] * 10
    assert by_icm([500] * 30, range(30, 0, -1)) is None


def three_left():
    """Di is out in hand 1, and the log stops after hand 2."""
    night = Night(("Ana", "Ben", "Cy", "Di"), Ana=4000, Ben=3000, Cy=2000, Di=1000).bust("Di", "Ana").play()
    ok("audit", write("night.txt", night.stars))
    return night


def test_a_deal_takes_the_stacks_of_any_hand_and_changes_nothing():
    night = three_left()
    assert "--buy-in" in refused("deal")
    ok("declare", "night.txt", "--buy-in", "25", "--payouts", "50/30/20")
    first = as_json("deal", "--hand", "1")
    assert [(row["stack"], row["by_chips"]) for row in first["players"]] == [
        (4000, 40),
        (3000, 30),
        (2000, 20),
        (1000, 10),
    ]
    last = as_json("deal")
    assert {row["player"]: row["stack"] for row in last["players"]} == night.stacks
    assert (last["prizes"], sum(row["by_icm"] for row in last["players"])) == ([50, 30, 20], 100)
    assert column("prize")["Ana"] is None
    assert "no hand" in refused("deal", "--hand", "99")


@pytest.mark.parametrize("method", ["chips", "icm"])
def test_a_recorded_deal_is_the_chop(method):
    three_left()
    ok("declare", "night.txt", "--buy-in", "25", "--payouts", "50/30/20")
    shares = {row["player"]: row[f"by_{method}"] for row in as_json("deal")["players"]}
    ok("deal", "--record", method)
    assert column("prize") == shares | {"Di": 0}


def test_a_finished_game_needs_a_hand_and_once_posted_a_correction():
    league("buy_in = 10\npayout_percent = [70, 30]")
    ok("audit", tournament("2025-02-01", "Ana Ben Cy"))
    ok("post", "2025-02-01")
    assert "--hand" in refused("deal")
    hand = 100 * 739283 + 1
    assert "--accept" in refused("deal", "--hand", hand, "--record", "icm")
    ok("deal", "--hand", hand, "--record", "icm", "--accept")
    assert column("prize") == {"Ana": 10, "Ben": 10, "Cy": 10}


def test_whoever_went_out_in_a_missing_hand_has_no_share_in_a_deal():
    night = Night(("Ana", "Ben", "Cy", "Di", "Ed"), Ed=1000).bust("Ed", "Ana").play().lose()
    night.change(Ana=night.stacks["Di"]).remove("Di")
    ok("audit", write("night.txt", night.play(2).stars))
    ok("declare", "night.txt", "--buy-in", "20", "--payouts", "50/30/20")
    assert {row["player"]: row["stack"] for row in as_json("deal")["players"]} == night.stacks


def played_for_bounties(order="Ana Ben Cy Di"):
    league("points = [10, 6, 3, 1]\nbuy_in = 13\nbounty = 3\npayout_percent = [70, 30]")
    ok("audit", tournament("2025-02-01", order))


def test_a_disqualified_winner_is_last_with_nothing_until_it_is_undone():
    played_for_bounties()
    before = column("net"), column("knockouts"), points()
    assert "Disqualified: Ana" in ok("disqualify", "Ana")
    assert column("place") == {"Ben": 1, "Cy": 2, "Di": 3, "Ana": 4}
    assert (column("knockouts")["Ana"], column("disqualified")["Ana"]) == (0, True)
    assert "disqualified, was 1" in ok("results")
    assert points() == {"Ben": 10, "Cy": 6, "Di": 3}
    assert column("net") == {"Ben": 19, "Cy": 3, "Di": -9, "Ana": -13}
    assert as_json("results")["games"][0]["findings"] == []  # the site's own finishing lines are not accused
    assert "already" in refused("disqualify", "Ana")
    ok("disqualify", "Ana", "--undo")
    assert (column("net"), column("knockouts"), points()) == before
    assert "nothing to undo" in refused("disqualify", "Ana", "--undo")


def test_a_prize_for_last_place_goes_to_the_others_and_someone_must_be_left():
    played_for_bounties("Ana Ben")
    ok("disqualify", "Ana")
    assert column("net") == {"Ben": 13, "Ana": -13}
    assert "nobody" in refused("disqualify", "Ben")


def test_a_posted_night_is_disqualified_from_only_by_a_correction():
    played_for_bounties()
    ok("post", "2025-02-01")
    before = balances()
    assert "--accept" in refused("disqualify", "Ben")
    assert balances() == before
    assert "Marked cards" in ok("disqualify", "Ben", "--note", "Marked cards", "--accept")
    assert balances()["Ben"] == -13


def test_a_chop_lapses_with_the_disqualification_of_someone_in_it():
    played_for_bounties()
    ok("declare", "2025-02-01", "--chop", "Ana=20", "--chop", "Ben=20")
    assert "chop no longer counts" in ok("disqualify", "Ben")
    assert column("prize") == {"Ana": 28, "Cy": 12, "Di": 0, "Ben": 0}


def test_disqualifying_someone_still_in_moves_up_those_who_are_out():
    three_left()
    ok("disqualify", "Ana")
    assert column("place") == {"Ben": None, "Cy": None, "Di": 3, "Ana": 4}


def test_two_disqualified_from_a_live_night_keep_their_order_and_nothing_is_accused():
    league()
    live("2025-02-01", "Ana Ben Cy Di")
    ok("disqualify", "Cy")
    ok("disqualify", "Ana")
    assert column("place") == {"Ben": 1, "Di": 2, "Ana": 3, "Cy": 4}
    assert as_json("results")["games"][0]["findings"] == []


def test_in_a_cash_game_disqualification_takes_only_points():
    league("cash_points = [5, 3, 1]")
    ok("claim", write("cash.csv", "player,net\nAna,30\nBen,-10\nCy,-20\n"), "--live", "2025-02-01", "--new-players")
    ok("disqualify", "Ana")
    assert (points(), column("net")["Ana"]) == ({"Ben": 5, "Cy": 3}, 30)

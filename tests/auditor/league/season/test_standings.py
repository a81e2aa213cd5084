import pytest
from support.cli import as_json, floorcall, write
from support.seasons import league, live, ok, points, table

pytestmark = pytest.mark.usefixtures("here")


def test_only_the_best_results_count_but_a_penalty_always_does():
    league("points = [10, 6, 3]\nbest = 1")
    live("2025-03-07", "Ana Ben Cy")
    live("2025-03-14", "Ben Ana Cy")
    assert table() == [(1, "Ana", 10), (1, "Ben", 10), (3, "Cy", 3)]
    for player in ("Ana", "Ben"):
        ok("uphold", "--game", "2025-03-07", "--player", player, "--points", "-5", "--note", "Late")
    assert points() == {"Ana": 5, "Ben": 5, "Cy": 3}
    assert "only -5" in ok("standings", "--player", "Ben")


def test_tie_breaks():
    league()
    for day, order in (("07", "Ana Ben Cy"), ("14", "Di Ben Ed Flo Ana"), ("21", "Di Ed Flo Cy Ben")):
        live(f"2025-03-{day}", order)
    for breaks, ahead in (
        ("", {"Ana", "Ben"}),
        ("wins", {"Ana"}),
        ("best finishes", {"Ana"}),
        ("average finish", {"Ana", "Ben"}),
        ("most games", {"Ben"}),
        ("fewest games", {"Ana"}),
        ("knockouts,most games", {"Ben"}),
    ):
        league(f"points = [10, 5]\ntie_breaks = {breaks.split(',') if breaks else []}")
        assert {player for rank, player, _ in table() if rank == 2} == ahead, breaks


def test_small_games_guests_and_games_left_out_do_not_score():
    settings = "points = [10, 6, 3]\nleast_field = 3\nleft_out = [2025-03-21]"
    league(settings, top='[[players]]\nname = "Gus"\nguest = true')
    for day, order in (("07", "Gus Ana Ben"), ("14", "Ben Ana"), ("21", "Ben Ana Cy"), ("28", "Cy Ben Ana")):
        live(f"2025-03-{day}", order)
    assert points() == {"Cy": 10, "Ana": 9, "Ben": 9}
    ok("declare", "2025-03-28", "--leave-out")
    assert points() == {"Ana": 6, "Ben": 3}
    ok("declare", "2025-03-28", "--count-in")
    league(settings, top='others_are_guests = true\n[[players]]\nname = "Ana"')
    assert points() == {"Ana": 9}


def test_venues_formats_and_tracing():
    league('points = [10, 6]\nvenue = "Crown"', top='venues = ["Crown", "Online"]')
    live("2025-03-07", "Ana Ben")
    live("2025-03-14", "Ben Cy")
    assert 'Did you mean "Online"?' in floorcall("declare", "2025-03-14", "--venue", "Onlin").err
    ok("declare", "2025-03-14", "--venue", "Online")
    assert (points("--venue", "Crown"), points("--venue", "Online")) == ({"Ana": 10, "Ben": 6}, {"Ben": 10, "Cy": 6})
    assert ok("standings", "--format", "csv").splitlines()[1] == "1,Ben,16,2,2,1,1,0,1"
    (ben,) = as_json("standings", "--player", "ben")["players"]
    assert [(game["day"], game["points"]) for game in ben["results"]] == [("2025-03-07", 6), ("2025-03-14", 10)]
    assert 'Did you mean "Spring"?' in floorcall("standings", "--season", "sprng").err


def test_a_cash_game_scores_only_by_its_own_formula():
    league()
    ok("claim", write("cash.csv", "player,net\nAna,25\nBen,-25\n"), "--live", "2025-03-07")
    assert points() == {}
    league('cash_points = "max(0, cash / 10) + (place = 1)"')
    assert points() == {"Ana": 3.5, "Ben": 0}


def test_no_seat_by_points_goes_to_a_player_with_none():
    league('points = [3, 1]\nqualification = "badger"')
    live("2025-01-31", "Ana Ben Cy Di")
    ok("uphold", "--game", "2025-01-31", "--player", "Di", "--points", "-2", "--note", "Late")
    seats = as_json("qualifiers")["qualifiers"]
    assert [seat["player"] for seat in seats if seat["final"].startswith("Quarterly")] == ["Ana", "Ben"]


def test_qualification():
    league('points = "200 - place"\nqualification = "badger"\nvenue = "Crown"', top='venues = ["Crown", "Anchor"]')
    live("2025-01-31", " ".join(f"P{number}" for number in range(1, 131)))
    # Each small night's winner scores 199, and a penalty puts one inside the top 120 and one outside it.
    for day, winner, penalty in (("2025-02-07", "Ana", "-99.5"), ("2025-02-14", "Ben", "-150")):
        live(day, f"{winner} P1")
        ok("uphold", "--game", day, "--player", winner, "--points", penalty, "--note", "Late")
    ok("declare", "2025-02-14", "--venue", "Anchor")
    live("2025-02-21", "P130 P1")
    ok("declare", "2025-02-21", "--event", "monthly-final")
    seats = {}
    for seat in as_json("qualifiers")["qualifiers"]:
        seats.setdefault(seat["final"], set()).add(seat["player"])
    top = {f"P{number}" for number in range(1, 81)} | {"Ana"}
    assert seats == {
        "Tournament of Champions, February 2025": {"P1"},
        "Tournament of Champions, March 2025": {"Ana", "Ben"},
        "Quarterly final, 2025 Q1": top,
        "Quarterly final at Crown, 2025 Q1": top,
        "Quarterly final at Anchor, 2025 Q1": {"P1", "Ben"},
        "Yearly final, 2025": {"P130"},
    }

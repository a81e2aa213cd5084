import pytest
from support.cli import floorcall, write
from support.games import Night
from support.seasons import league, live, ok

from auditor.errors import FloorcallError
from auditor.league.opening import change_league, open_league
from auditor.league.season.paying import balances_of_game, tick_off
from auditor.views.money_doubts import season_doubts
from auditor.views.payments import payments_in_brief, progress

pytestmark = pytest.mark.usefixtures("here")
TERMS = 'currency = "EUR"\nbuy_in = 20\npayout_percent = [100]\n'


def paid_of_each_game():
    with open_league() as opened:
        return [progress(opened, result) for result in opened.results()]


def doubts():
    with open_league() as opened:
        found = season_doubts(opened, opened.season_results(opened.season("Spring")))
        return {doubt.why: [str(night) for _, night in doubt.games] for doubt in found}


def test_games_settled_by_the_seasons_shorter_list_stay_paid_after_the_next_night():
    league(TERMS)
    live("2025-03-07", "Ana Ben Cy")
    live("2025-03-14", "Ben Ana Cy")
    live("2025-03-21", "Ana Ben Di")
    assert paid_of_each_game() == [(0, 2)] * 3
    ok("paid", "Cy", "Ana", "40")
    assert paid_of_each_game() == [(1, 2), (1, 2), (0, 2)]
    ok("paid", "Di", "Ana", "20")
    assert paid_of_each_game() == [(2, 2)] * 3
    live("2025-03-28", "Di Cy Ana")
    assert paid_of_each_game() == [(2, 2)] * 3 + [(0, 2)]


def test_a_line_that_has_changed_since_it_was_seen_is_not_ticked():
    league(TERMS)
    live("2025-03-07", "Ana Ben")
    with open_league() as opened:
        (result,) = opened.results()
    ok("paid", "Ben", "Ana", "5")
    with pytest.raises(FloorcallError, match="has changed"), change_league() as opened:
        tick_off(opened, balances_of_game(opened, result.game), result.payments, result.game)
    assert paid_of_each_game() == [(0, 1)]


def test_every_game_that_keeps_the_money_from_being_final_is_named():
    league(TERMS)
    live("2025-03-07", "Ana Ben")
    assert doubts() == {"May change: not posted yet": ["2025-03-07"]}
    ok("post")
    assert doubts() == {}
    live("2025-03-14", "Ana Ben")
    ok("declare", "2025-03-14", "--leave-out")
    live("2025-08-01", "Ana Ben")
    assert doubts() == {
        "Counted here, though left out of the standings": ["2025-03-14"],
        "Not counted: in no season": ["2025-08-01"],
    }


@pytest.mark.parametrize(
    ("tournament", "why"),
    [(900, "the places or prizes are not all known"), (None, "the chips have no value in money")],
)
def test_a_logged_game_with_no_payments_is_not_counted(tournament, why):
    league(TERMS, season='[[seasons]]\nname = "Spring"\nstarts = 2020-01-01\nends = 2030-01-01\n')
    floorcall("audit", write("night.txt", Night(tournament=tournament).play(3).stars))
    assert list(doubts()) == [f"Not counted: {why}"]


def test_payments_are_listed_only_once_they_are_money():
    def in_brief():
        with open_league() as opened:
            return payments_in_brief(opened.results()[0])

    league("")
    ok("audit", write("night.csv", Night(("Ana", "Ben"), tournament=None).play().now))
    assert in_brief() == "What is owed is not known until the game has a chip value."
    league('currency = "CHF"\nchip_value = 0.2')
    assert in_brief().lower().endswith("payments: ana pays ben 5 chf.")

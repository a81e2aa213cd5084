"""What a newcomer reads: sums that add up, times on their own day, and names that say who is meant."""

from datetime import UTC, date, datetime
from decimal import Decimal

import pytest
from support.cli import floorcall, write
from support.games import Night
from support.result_cases import audited, column, game

from auditor.league.league_file import league_path
from auditor.league.opening import open_league
from auditor.league.people import distinct_names
from auditor.league.season.balances import season_balances
from auditor.service.links import Links
from auditor.stats.hand_search import Search, search_hands
from auditor.store.database import database_path
from auditor.store.games import clock
from auditor.views.highlights import highlights
from auditor.views.night import night_report
from auditor.views.night_progress import nights_progress
from auditor.views.night_text import night_text
from auditor.views.payments import own_payments

pytestmark = pytest.mark.usefixtures("here")


def raked_night():
    """Ana wins a pot of 400 less 20 in rake, and later hands are missing."""
    night = Night(tournament=None, blinds=(50, 100), options={"club": "Club #1"})
    hand, _ = night.deal()
    night.keep(hand.limp().showdown().rake(20).win("Ana"))
    audited(night.lose(4).play(4).stars)
    floorcall("declare", "0.txt", "--chip-value", "0.01", "--currency", "USD")


def test_the_rake_is_asked_about_once_and_each_row_adds_up():
    raked_night()
    assert [question["kind"] for question in game()["questions"]] == ["rake"]
    floorcall("declare", "0.txt", "--rake-equally")
    assert not game()["provisional"]
    with open_league(None) as league:
        night = night_report(league, league.games)
        pot = highlights(league, league.games)[0]
    (shown,) = night.games
    assert list(shown.table.headings.values())[1:4] == ["Won or lost in USD", "+ Rake back", "= To settle in USD"]
    ana = next(row for row in shown.table.rows if row["player"] == "Ana")
    assert [ana[key] for key in ("net", "rake_back", "balance")] == list(map(Decimal, ("2.80", "0.05", "2.85")))
    assert shown.how_it_adds_up.startswith("The site took 20 in rake. It is given back in equal shares.")
    assert "Complete" not in shown.status
    assert pot.figure == "400 chips"
    assert pot.text == "won a pot of 4 big blinds, worth $4. The site took 20 of it in rake, which left 380."


def test_a_posted_night_has_its_verdict_ticked_and_tells_each_player_whom_they_owe():
    raked_night()
    write(
        league_path(database_path()),
        '[[seasons]]\nname = "All"\nstarts = 2000-01-01\nends = 2099-01-01\npoints = [1]\n',
    )
    floorcall("declare", "0.txt", "--rake-to-payers")

    def is_ticked():
        with open_league(None) as league:
            return nights_progress(league, [league.games])[0].steps["verdict"][0]

    assert not is_ticked()
    floorcall("post", "0.txt")
    assert is_ticked() and column("balance")["Ben"] == -1
    floorcall("paid", "Ben", "Ana", "0.25")
    with open_league(None) as league:
        (balances,) = season_balances(league, league.season())
        assert own_payments(balances, league.people.find("Ben")) == (["Owes Ana $0.75"], ["Paid Ana $0.25"])


def test_a_time_after_midnight_names_its_own_day():
    friday = date(2022, 11, 11)
    assert clock(datetime(2022, 11, 11, 23, 8, tzinfo=UTC), friday) == "23:08"
    assert clock(datetime(2022, 11, 12, 1, 8, tzinfo=UTC), friday) == "01:08 (Sat)"


def test_rooms_and_namesakes_are_told_apart_without_ids():
    first = Night(("Ana", "pz", "Ben"), tournament=None).play(2).now.replace("Ben @", "pz @")
    audited(first, Night(("Cy", "Di", "Ed"), tournament=None).wait(30).play(2).now)
    with open_league(None) as league:
        keys = list(league.games)
    floorcall("declare", *keys)
    with open_league(None) as league:
        assert sorted(hand.room for hand in search_hands(league, Search(number="1"), private=True).hands) == [
            "room 1",
            "room 2",
        ]
        assert {"pz (began in seat 3)", "pz (began in seat 5)"} <= {*distinct_names(league.people.everyone()).values()}


def test_a_search_names_whose_cards_it_sought_and_what_it_cannot_find():
    search = Search(players=("pokerstars:Ana",), cards="QQ")
    assert search.understood(["Ana"]) == "Looked for: Ana held two queens."
    assert search.limits(private=False) == "Cards that were never shown cannot be found."


def test_a_chat_text_with_no_times_names_no_zone():
    audited(Night(tournament=None).play(2).now)
    with open_league(None) as league:
        assert "Times are in" not in night_text(night_report(league, league.games), Links("http://localhost:8501"))

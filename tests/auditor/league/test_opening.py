"""The league calculates no more than it must, and gives the same answers for it."""

import pytest
from support.cli import floorcall
from support.seasons import league, ok, tournament

from auditor.league import league as league_module
from auditor.league.actions import declare
from auditor.league.league import League
from auditor.league.memory import Memory
from auditor.league.opening import WouldCorrectError, change_league, open_league
from auditor.store.database import database_path, reading

DAYS = ["2025-01-10", "2025-02-07"]


@pytest.fixture(autouse=True)
def _posted(here):
    league()
    ok("audit", *(tournament(day, "Ana Ben Cy") for day in DAYS))
    for day in DAYS:
        ok("post", day)


def corrected_days(change):
    with pytest.raises(WouldCorrectError) as raised, change_league() as opened:
        change(opened)
    return [label.split()[0] for label in raised.value.changes]


def test_a_change_to_one_game_calculates_no_other(monkeypatch):
    calculate, days = league_module.calculate, set()

    def noting(evidence, *others):
        days.add(str(evidence.game.day))
        return calculate(evidence, *others)

    monkeypatch.setattr(league_module, "calculate", noting)
    assert corrected_days(lambda opened: declare(opened, opened.find(DAYS[0]), left_out=True)) == DAYS[:1]
    assert days == {DAYS[0]}


def test_a_change_to_the_settings_bears_on_every_game():
    assert corrected_days(lambda _: league(top="others_are_guests = true")) == DAYS


def test_a_resumed_league_answers_as_a_new_one_does():
    with open_league() as kept:
        kept.results(kept.find(DAYS[0]))[0].players.clear()
    with reading(database_path()) as database:
        kept.resume(database)
        resumed = kept.results()
    with open_league() as fresh:
        assert resumed == fresh.results()


def test_a_league_with_an_earlier_ones_memory_answers_as_a_new_one_does():
    memory, seen = Memory(), []
    for change in (
        lambda: None,
        lambda: ok("declare", DAYS[0], "--buy-in", "20", "--payouts", "100%", "--accept"),
        lambda: ok("uphold", "--game", DAYS[1], "--player", "Ben", "--place", "3", "--note", "Late", "--accept"),
        lambda: league("points = [5, 2]"),
        lambda: league("points = [5, 2]", top="others_are_guests = true"),
        lambda: league(top='[[players]]\nname = "Anabel"\naliases = ["Ana"]'),
        lambda: ok("audit", tournament("2025-03-07", "Cy Ana Ben")),
        lambda: floorcall("audit", f"{DAYS[0]}.txt", "--rules", "badger"),
    ):
        change()
        with reading(database_path()) as database:
            remembering, fresh = League(database, memory=memory), League(database)
            keys = list(fresh.games)
            profiles = [row["profile"] for row in fresh.logged_games.values()]
            assert remembering.remembered("profiles", keys, profiles.copy) == profiles
            assert remembering.results() == fresh.results()
            assert (fresh.results(), profiles) not in seen
            seen.append((fresh.results(), profiles))

"""The demo league holds what it is meant to show, and keeps out of other people's databases."""

import shutil
from decimal import Decimal

import pytest
from support.cli import SAMPLES, as_json, floorcall

from auditor.errors import FloorcallError
from auditor.intake.demo import load_demo
from auditor.league.journal import Paid
from auditor.league.league_file import league_path
from auditor.league.opening import open_league
from auditor.league.season.balances import season_balances
from auditor.league.suggestions import likely_merges
from tools import make_samples


@pytest.fixture(scope="module")
def loaded(tmp_path_factory):
    database = tmp_path_factory.mktemp("demo") / "demo.duckdb"
    return database, load_demo(database)


@pytest.fixture
def demo(loaded, tmp_path):
    return shutil.copytree(loaded[0].parent, tmp_path / "demo") / loaded[0].name


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_every_sample_is_a_night_and_only_the_planted_faults_are_found(loaded):
    database, nights = loaded
    assert {night.log for night in nights} == set(make_samples.SAMPLES)
    assert {night.log: night.report.violating for night in nights if night.report.violating} == {
        "faulty/pokerstars-tournament.txt": 2,
        "faulty/pokernow-cash.csv": 3,
    }
    assert not any(night.report.unverified for night in nights)
    with open_league(database) as league:
        assert [result.label for result in league.results() if result.findings or not result.complete] == []


def test_the_roster_joins_all_names_but_one(loaded):
    with open_league(loaded[0]) as league:
        assert [person.name for person in league.people.everyone() if not league.people.member(person)] == ["Keiko2"]
        assert [set(merge.names) for merge in likely_merges(league)] == [{"Keiko", "Keiko2"}]
        assert {result.venue for result in league.results()} == set(league.settings.venues)


def test_each_dispute_is_about_the_hand_that_its_note_describes(loaded):
    with open_league(loaded[0]) as league:
        latest = {ruling.hand: ruling for result in league.results() for ruling in result.rulings}
        found = {
            ruling.decision: (
                *league.database.column("SELECT verdict FROM hands WHERE hand = $hand", hand=hand),
                league.database.column("SELECT player FROM pots WHERE hand = $hand ORDER BY player", hand=hand),
            )
            for hand, ruling in latest.items()
        }
    assert found == {
        "disputed": ("violating", ["Marta"]),
        "upheld": ("violating", ["Jonah", "Priya"]),
        "dismissed": ("clean", ["Big Dev", "Priya"]),
    }


def test_the_upheld_ruling_corrects_a_posted_night_by_what_the_finding_says_is_owed(loaded):
    database, nights = loaded
    with open_league(database) as league:
        results = league.results()
        (corrected,) = (result for result in results if result.corrections)
        assert sum(bool(result.posted_at) for result in results) == 7
        assert not any(result.pending for result in results)
        assert len(league.journal.of(Paid)) == 1
        assert [sum(account.balances.values()) for account in season_balances(league, league.season())] == [0]
    (report,) = (night.report for night in nights if night.game == corrected.game)
    (finding,) = (each for each in report.findings if each.code == "pot.wrong-winner")
    assert finding.actual - finding.expected == Decimal("50.50")
    assert [ruling.chips for ruling in corrected.rulings if ruling.decision == "upheld"] == [5050]


def test_the_demo_runs_again_and_adds_nothing_twice(demo):
    def held():
        with open_league(demo) as league:
            counts = [league.database.column(f"SELECT count(*) FROM {table}") for table in ("sources", "hands")]
            return league.journal.entries, counts

    before = held()
    status, out, _ = floorcall("demo", "--db", demo)
    assert status == 0 and "are invented" in out
    assert held() == before
    assert len(as_json("standings", "--db", demo)["players"]) == 9


@pytest.mark.parametrize(
    "change",
    [
        lambda demo: floorcall("dispute", "--game", "2026-02-12", "--note", "Mine.", "--db", demo),
        lambda demo: league_path(demo).write_text('name = "Mine"\n'),
    ],
)
def test_someone_elses_decision_or_league_file_is_left_untouched(demo, change):
    change(demo)
    before = contents(demo.parent)
    with pytest.raises(FloorcallError, match="not the demo's"):
        load_demo(demo)
    assert contents(demo.parent) == before


def test_the_samples_stay_small():
    assert sum((SAMPLES / name).stat().st_size for name in make_samples.SAMPLES) < 1_000_000

import pytest
from support.seasons import SEASON, league, ok, straddled_night

from auditor.intake.reauditing import audit_logs, out_of_date
from auditor.intake.rule_changes import RuleChange, follow_seasons, save_change, strays, try_change
from auditor.league.opening import open_league
from auditor.rules.editing import OwnRules
from auditor.store.database import database_path

pytestmark = pytest.mark.usefixtures("here")
NO_STRADDLES = OwnRules("pokernow", {"straddle": "forbid"})


@pytest.fixture
def database():
    league(season=SEASON + '[[seasons]]\nname = "Autumn"\nstarts = 2025-07-01\nends = 2025-12-31\n')
    ok("audit", straddled_night("2025-03-07"), straddled_night("2025-09-05"))
    return database_path()


def verdicts():
    with open_league() as opened:
        return opened.database.column("SELECT verdict FROM hands ORDER BY started_at")


def stray_games():
    with open_league() as opened:
        return strays(opened).games


def test_a_dry_run_stores_nothing_and_foretells_the_save(database):
    files = {path: path.read_bytes() for path in database.parent.iterdir() if path.is_file()}
    change = RuleChange(NO_STRADDLES, ["Autumn"])
    (night,) = try_change(database, change)
    assert str(night.day) == "2025-09-05"
    assert night.differences == ["The verdict goes from clean to rules broken.", "A straddle: 1 new violation."]
    assert files == {path: path.read_bytes() for path in database.parent.iterdir() if path.is_file()}

    assert save_change(database, change) == 1
    assert verdicts() == ["clean", "violating"]
    assert try_change(database, change) == [] and out_of_date(database) == []


def test_a_season_that_is_no_longer_chosen_goes_back_to_its_site(database):
    save_change(database, RuleChange(NO_STRADDLES, ["Autumn"]))
    change = RuleChange(NO_STRADDLES, ["Spring"])
    assert [night.differences[1] for night in try_change(database, change)] == [
        "A straddle: 1 new violation.",
        "A straddle: 1 violation fewer.",
    ]
    assert save_change(database, change) == 2
    assert verdicts() == ["violating", "clean"]


def test_a_night_imported_under_other_rules_can_follow_its_season_and_go_back(database):
    ok("audit", "2025-09-05.csv", "--rules", "tda")
    assert stray_games() == []
    save_change(database, RuleChange(NO_STRADDLES, ["Autumn"]))
    assert verdicts() == ["clean", "clean"] and len(stray_games()) == 1
    picked = follow_seasons(database, stray_games())
    assert verdicts() == ["clean", "violating"] and stray_games() == []
    audit_logs(database, picked)
    assert verdicts() == ["clean", "clean"] and len(stray_games()) == 1

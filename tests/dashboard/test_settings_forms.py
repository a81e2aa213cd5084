"""What each form of Settings stores or refuses, through Streamlit's own test client."""

import gzip
import shutil
from datetime import date
from pathlib import Path

import pytest
from streamlit.testing.v1 import AppTest
from support.cli import floorcall, log_of, night, write

from auditor.errors import FloorcallError
from auditor.intake.claims import claim_results
from auditor.league.league_file import league_path, load_settings
from auditor.league.opening import change_league, open_league
from auditor.store.database import as_it_is
from auditor.store.formats import this_edition
from dashboard.forms.live_night import _cash_sheet


def _script():
    from dashboard import writing
    from dashboard.screens import settings

    with writing.page():
        settings.show()


def submit(tab, button, fields=None):
    """Returns the notes in red."""
    page = AppTest.from_function(_script, default_timeout=120)
    page.query_params["tab"] = tab
    page.run()
    inputs = [*page.text_input, *page.multiselect, *page.checkbox, *page.selectbox]
    for label, value in (fields or {}).items():
        field = next(each for each in inputs if each.label.startswith(label))
        field.set_value(value)
    next(each for each in page.button if each.label == button).click().run()
    assert not page.exception
    return [each.value.replace("\\", "") for each in page.markdown if each.value.startswith(":red[")]


def comments(database):
    return [line.partition("#")[2] for line in league_path(database).read_text("utf-8").splitlines() if "#" in line]


@pytest.fixture
def database(here, monkeypatch):
    monkeypatch.setenv("FLOORCALL_DB", str(path := here / "league.duckdb"))
    floorcall("audit", write("night.csv", log_of(night(3), "pokernow")))
    floorcall("league", "init", "--starts", "2020-01-01", "--ends", "2026-12-31")
    return path


def test_every_form_saves_and_keeps_the_comments(database):
    before = comments(database)
    assert submit("league", "Save the league", {"Time zone": "Europe/London"}) == []
    assert submit("players", "Save the player", {"Name": "Anastasia", "Plays as": ["Ana"]}) == []
    money = {"Buy-in": "$20", "Payouts": "70/30", "Points in a tournament": "9, 4.5, 1"}
    assert submit("seasons", "Save the season", money) == []
    assert submit("seasons", "Add the season", {"Its name": "Next"}) == []

    league = load_settings(database)
    assert (league.time_zone, league.players[0].aliases) == ("Europe/London", ("Ana",))
    seasons = [(each.name, each.buy_in, each.payout_percent, each.points) for each in league.seasons]
    assert seasons == [(name, 2000, (70, 30), (9, 4.5, 1)) for name in ("2020", "Next")]
    assert comments(database) == before != []


def test_a_refused_setting_is_explained_beside_its_field_and_nothing_is_written(database):
    before = league_path(database).read_bytes()
    (error,) = submit("seasons", "Save the season", {"Points in a tournament": "badgr"})
    assert "badger" in error and ".toml" not in error
    assert league_path(database).read_bytes() == before


def test_names_are_merged_and_split(database):
    def people():
        with open_league() as league:
            return len(league.people.everyone())

    floorcall("audit", write("table.txt", log_of(night(3))))
    assert (people(), submit("players", "Same person"), people()) == (6, [], 5)
    assert (submit("players", "Split", {"This is someone else": "pokerstars:Ana"}), people()) == ([], 6)


def test_a_typed_cash_game_must_add_up(database):
    rows = [{"Player": "Dee", "Bought in": "20", "Cashed out": "32.50"}, {"Player": "Flo", "Bought in": "20"}, {}]
    with pytest.raises(FloorcallError, match=r"40 was bought in and 32\.50 cashed out"):
        _cash_sheet(rows)
    rows[1]["Cashed out"] = "7.50"
    with change_league() as league:
        key = claim_results(league, _cash_sheet(rows), None, date(2025, 5, 1))
        result = league.reopened().result(key)
    assert [(each.person.name, each.net) for each in result.players] == [("Dee", 1250), ("Flo", -1250)]


def test_a_released_database_is_brought_up_to_date_before_any_page(here, monkeypatch):
    released = Path(__file__).parents[1] / "releases/format-1"
    monkeypatch.setenv("FLOORCALL_DB", str(database := here / "league.duckdb"))
    database.write_bytes(gzip.decompress((released / "league.duckdb.gz").read_bytes()))
    shutil.copy(released / "league.league.toml", here)
    script = "from dashboard.upgrading import wait_for_upgrade; wait_for_upgrade()"
    assert not AppTest.from_string(script, default_timeout=120).run().exception
    with as_it_is(database, write=False) as opened:
        assert opened.edition() == this_edition()

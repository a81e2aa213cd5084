"""The organiser's work: whole jobs in a browser, and each form through Streamlit's own test client."""

import io
import zipfile
from datetime import date

import pytest
from playwright.sync_api import expect
from streamlit.testing.v1 import AppTest
from support.browser import browser, dashboard, needs_browser, press, settle, until, visit
from support.cli import SAMPLES, floorcall, log_of, night, write

from auditor.league.league_file import league_path, load_settings
from auditor.league.opening import open_league
from auditor.password import Gate, stored_password


def comments(database):
    return [line.partition("#")[2] for line in league_path(database).read_text("utf-8").splitlines() if "#" in line]


def zipped(**files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return {"name": "night.zip", "mimeType": "application/zip", "buffer": content.getvalue()}


@needs_browser
def test_from_the_demo_to_a_league_of_ones_own(tmp_path):
    database = tmp_path / "league.duckdb"
    with dashboard(database) as address, browser() as chromium:
        page = chromium.new_page(viewport={"width": 1280, "height": 1400})
        page.goto(address)
        press(page, "Try the demo league")
        expect(page.get_by_text("All 34 hands were played and paid by the rules.")).to_be_visible()
        settle(page)

        page.get_by_text("Change what this game is").click()
        page.get_by_role("textbox", name="Buy-in").fill("30")
        press(page, "Save")
        expect(page.get_by_role("dialog")).to_contain_text("This corrects a posted result")
        press(page, "Accept the correction")
        expect(page.get_by_text("Corrected on")).to_have_count(2)  # beside the result, and in the text for the chat
        settle(page)

        before = comments(database)
        visit(page, "Settings")
        page.get_by_role("textbox", name="Name").first.fill("Friday League")
        press(page, "Save the league")
        until(page, lambda: load_settings(database).name == "Friday League")
        settle(page)
        visit(page, "League")
        expect(page.locator("h1")).to_have_text("Friday League")
        assert comments(database) == before != []

        visit(page, "Night")
        press(page, "Start my own league")
        expect(page.locator("h1")).to_have_text("Import")
        settle(page)
        log = (SAMPLES / "faulty/pokernow-cash.csv").read_bytes()
        page.locator("input[type=file]").first.set_input_files(zipped(log=log, shopping="eggs and milk"))
        expect(page.get_by_text("night.zip")).to_be_visible()
        settle(page)
        press(page, "Audit")
        expect(page.get_by_text("Skipped night.zip/shopping")).to_be_visible()
        press(page, "Confirm")
        expect(page.get_by_text("Is this what was played?")).to_have_count(0)
        press(page, "See the verdict")
        expect(page.get_by_test_id("stAlert").first).to_contain_text("Violations.")
        expect(page.get_by_text("This is the demo league")).to_have_count(0)
    with open_league(database) as league:
        assert len(league.logged_games) == 1
    with open_league(next(tmp_path.glob("demo */league.duckdb"))) as league:
        assert league.settings.name == "Friday League"


def _script(view):
    from importlib import import_module

    import streamlit as st

    from dashboard.widgets import TITLES, register

    pages = {name: st.Page(lambda: None, title=title, url_path=name) for name, title in TITLES.items()}
    register(pages)
    st.navigation(list(pages.values()))
    import_module(f"dashboard.screens.{view}").show()


def opened(view, **state):
    page = AppTest.from_function(_script, args=(view,), default_timeout=60)
    for name, value in state.items():
        page.session_state[name] = value
    return page.run()


def submit(page, button, fields=None):
    """Returns the errors shown. Of several fields with one label, the last is filled."""
    for label, value in (fields or {}).items():
        kinds = ("text_input", "number_input", "date_input", "multiselect", "checkbox", "selectbox")
        [field for kind in kinds for field in getattr(page, kind) if field.label == label][-1].set_value(value)
    next(each for each in page.button if each.label == button).click().run()
    assert not page.exception
    return [error.value.replace("\\", "") for error in page.error]


@pytest.fixture
def database(here, monkeypatch):
    """A league just started, with one game that its log leaves unfinished."""
    monkeypatch.setenv("FLOORCALL_DB", str(path := here / "league.duckdb"))
    floorcall("audit", write("night.csv", log_of(night(3), "pokernow")))
    dates = {"The first season starts": date(2020, 1, 1), "and ends": date(2026, 12, 31)}
    assert submit(opened("settings"), "Start the league", dates) == []
    return path


def test_every_league_form_saves_and_keeps_the_comments(database):
    before = comments(database)
    assert submit(opened("settings"), "Save the league", {"Time zone": "Europe/London"}) == []
    assert submit(opened("settings"), "Save the player", {"Name": "Anastasia", "Plays as": ["Ana"]}) == []
    money = {"Buy-in": "$20", "Payouts, such as 50% / 30% / 20%": "70% / 30%", "Points": "9, 4.5, 1"}
    assert submit(opened("settings", section="Seasons"), "Save the season", money) == []
    page = opened("settings", section="Seasons")
    assert submit(page.selectbox[0].set_value("A new season").run(), "Add the season", {"Name": "Next"}) == []

    league = load_settings(database)
    assert (league.time_zone, league.players[0].aliases) == ("Europe/London", ("Ana",))
    assert [(each.name, each.buy_in, each.payout_percent) for each in league.seasons] == [
        (name, 2000, (70, 30)) for name in ("2020", "Next")
    ]
    assert submit(opened("settings"), "Take off the roster") == []
    assert load_settings(database).players == ()
    assert comments(database) == before


def test_a_refused_form_says_why_and_writes_nothing(database):
    before = league_path(database).read_bytes()
    (error,) = submit(
        opened("settings", section="Seasons"), "Save the season", {"Payouts, such as 50% / 30% / 20%": "70%"}
    )
    assert "adds up to 70" in error and ".toml" not in error
    assert league_path(database).read_bytes() == before


def test_places_a_chop_posting_and_a_payment(database):
    assert submit(opened("night"), "Save", {"It is": "tournament"}) == []
    terms = {"Buy-in": "10", "Payouts, such as 50% / 30% / 20%": "100%", "Ana": 1, "Ben": 2, "Cy": 3}
    assert submit(opened("night"), "Save", terms) == []
    page = opened("night")
    for name, prize in (("Ana", "17.50"), ("Ben", "12.50")):
        next(field for field in page.text_input if field.label == name).set_value(prize)
    assert submit(page, "Save") == []
    assert submit(opened("night"), "Post these results") == []
    with open_league() as league:
        (result,) = league.results()
    assert result.posted_at
    assert [(each.person.name, each.place, each.net) for each in result.players] == [
        ("Ana", 1, 750),
        ("Ben", 2, 250),
        ("Cy", 3, -1000),
    ]
    assert submit(opened("money"), "Record", {"From": "Cy", "To": "Ben", "Amount": "2.50"}) == []
    page = opened("money")
    assert submit(page, "Mark as paid") == []
    assert "Everything is settled." in [caption.value for caption in page.caption]


def test_a_live_night_is_typed_in_and_can_be_taken_out(database):
    typed = {"The players in finishing order, winner first": ["Cy", "Ana", "Ben"], "Day": date(2026, 12, 1)}
    assert submit(opened("importing"), "Add this night", typed) == []
    with open_league() as league:
        assert [each.person.name for each in league.result("live-2026-12-01").players] == ["Cy", "Ana", "Ben"]
        sources = league.database.column("SELECT source FROM claims UNION SELECT source FROM sources")
    assert submit(opened("settings", section="Files"), "Remove", {"Files": sources}) == []
    with open_league() as league:
        assert league.games == {}


def test_names_are_merged_and_split(database):
    floorcall("audit", write("table.txt", log_of(night(3))))

    def people():
        with open_league() as league:
            return len(league.people.everyone())

    assert people() == 6
    assert submit(opened("settings", section="Names"), "Same person") == []
    assert people() == 5
    page = opened("settings", section="Names")
    page.selectbox[-1].select_index(0)
    assert submit(page, "Split") == []
    assert people() == 6


def test_the_site_is_made_and_a_password_is_set_and_removed(database):
    page = opened("settings", section="Sharing")
    assert submit(page, "Make the site") == []
    assert len(page.get("download_button")) == 1
    assert submit(page, "Set the password", {"New password": "correct horse", "Again": "house"}) == ["The two differ."]
    assert submit(page, "Set the password", {"New password": "correct horse", "Again": "correct horse"}) == []
    assert Gate().admit(database, "correct horse")
    assert opened("settings").exception[0].message == "Only the organiser can do this."
    assert submit(page, "Remove the password") == []
    assert stored_password(database) is None


def test_a_file_that_may_be_a_log_is_shown_until_it_is_ignored(database):
    write("friday/night.csv", log_of(night(3), "pokernow"))
    write("friday/menu.pdf", b"%PDF-1.4\n")
    floorcall("audit", "friday")
    page = opened("night")
    assert page.warning[0].value.startswith("**Not fully checked.** 1 file that may be a log")
    assert submit(page, "It holds no missing hands") == []
    assert opened("night").success[0].value.startswith("**Clean.**")

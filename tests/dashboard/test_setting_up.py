"""The first run, live games, the demo and Settings, as the organiser meets them."""

import io
import zipfile
from datetime import UTC, date, datetime

from playwright.sync_api import expect
from support.browser import assert_reads_well, demo, follow, press, redrawn
from support.cli import floorcall, log_of, night, write

from auditor.league.league_file import league_path, load_settings
from auditor.league.opening import open_league
from auditor.password import Gate, stored_password

IN_2012 = datetime(2012, 3, 9, 20, tzinfo=UTC)


def one_night(database):
    floorcall("audit", write("night.csv", log_of(night(3), "pokernow")))
    floorcall("league", "init", "--starts", "2020-01-01", "--ends", "2026-12-31")


def do(page, label):
    with redrawn(page):
        page.get_by_role("button", name=label, exact=True).first.press("Enter")


def agree(page, label):
    with redrawn(page):
        page.get_by_role("dialog").get_by_role("button", name=label, exact=True).press("Enter")


def drop(page, name, data):
    page.locator("input[type=file]").first.set_input_files({"name": name, "mimeType": "text/plain", "buffer": data})


def type_day(page, label, day):
    page.get_by_test_id("stDateInput").filter(has_text=label).get_by_role("spinbutton").first.click()
    page.keyboard.type(day.replace("-", ""))
    page.keyboard.press("Escape")


def said(page):
    return page.locator(".st-key-outcome")


def games():
    with open_league() as league:
        return league.results(check=False)


def test_a_first_run_offers_what_fits_the_log_and_seasons_are_stored_as_typed(app):
    page = app.open()
    drop(page, "night.txt", log_of(night(3, start=IN_2012)).encode())
    expect(said(page)).to_contain_text("Added 3 hands in 1 game.")
    follow(page, "settings")
    do(page, "Start the league")
    (season,) = load_settings(app.database).seasons
    assert (season.name, season.starts, season.ends) == ("2012", date(2012, 1, 1), date(2012, 12, 31))

    follow(page, "settings?tab=seasons")
    type_day(page, "First day", "2012-04-01")
    page.get_by_text("For points only").click()
    do(page, "Save the season")
    expect(page.get_by_role("dialog")).to_contain_text("leaves the standings")
    agree(page, "Save it")
    (season,) = load_settings(app.database).seasons
    assert (season.starts, season.points_only) == (date(2012, 4, 1), True)
    assert_reads_well(page)


def test_a_season_that_starts_in_2012_is_stored_as_typed(app):
    page = app.open("settings")
    type_day(page, "Season starts", "2012-02-03")
    do(page, "Start the league")
    expect(said(page)).to_contain_text("runs from 3 February 2012")
    assert load_settings(app.database).seasons[0].starts == date(2012, 2, 3)


def test_a_season_added_by_mistake_is_undone_or_removed(app):
    page = app.load(one_night).open("settings", tab="seasons")
    before = league_path(app.database).read_text("utf-8")
    page.get_by_text("Add a season").click()
    type_day(page, "Starts", "2026-06-01")
    do(page, "Add the season")
    expect(page.locator("[class*=st-key-mistake]")).to_contain_text("overlaps")
    type_day(page, "Starts", "2027-01-01")
    do(page, "Add the season")
    assert [each.name for each in load_settings(app.database).seasons] == ["2020", "2027"]
    do(page, "Undo")
    assert league_path(app.database).read_text("utf-8") == before

    do(page, "Add the season")
    follow(page, "settings?tab=seasons&season=2027")
    do(page, "Remove this season")
    agree(page, "Remove")
    assert league_path(app.database).read_text("utf-8").strip() == before.strip()
    follow(page, "settings?tab=history")
    do(page, "Undo")
    assert len(load_settings(app.database).seasons) == 2


def test_two_untitled_live_games_of_one_day_both_count(app):
    page = app.load(one_night).open("importing")
    for order in (("Cy", "Ana"), ("Ben", "Cy")):
        for name in order:
            page.get_by_role("combobox", name="finishing order").fill(name)
            page.get_by_role("option", name=name, exact=True).click()
        page.keyboard.press("Escape")
        press(page, "Add this game")
        expect(said(page)).to_contain_text("Added")
        follow(page, "importing")
    live = [[player.person.name for player in game.players] for game in games() if not game.audited]
    assert live == [["Cy", "Ana"], ["Ben", "Cy"]]


def test_removing_a_posted_games_file_asks_first_and_is_undone(app):
    page = app.load(demo).open("settings", tab="files")
    before = [(game.game, game.posted_at, game.pending) for game in games()]
    row = page.get_by_test_id("stHorizontalBlock").filter(has_text="02-19-pokernow.csv").last
    with redrawn(page):
        row.get_by_role("button", name="Remove").click()
    expect(page.get_by_role("dialog")).to_contain_text("which is posted, leaves the standings")
    assert len(games()) == len(before)
    agree(page, "Remove")
    assert len(games()) == len(before) - 1
    do(page, "Undo")
    assert [(game.game, game.posted_at, game.pending) for game in games()] == before


def test_a_real_night_stays_when_the_demo_is_left(app):
    page = app.load(demo).open("importing")
    drop(page, "ours.csv", log_of(night(3, start=IN_2012), "pokernow").encode())
    expect(said(page)).to_contain_text("Added 3 hands")
    with_the_demo = len(games())
    do(page, "Start my own league")
    expect(page.get_by_role("dialog")).to_contain_text("ours.csv")
    agree(page, "Leave the demo")
    expect(said(page)).to_contain_text("What you added is still here.")
    assert [game.day for game in games()] == [IN_2012.date()]
    assert not league_path(app.database).exists()
    do(page, "Undo")
    assert len(games()) == with_the_demo


def download(page, make):
    do(page, make)
    with page.expect_download() as file:
        page.get_by_role("button", name=".zip").filter(has_text="Download").first.click()
    return file.value.path().read_bytes()


def test_a_backup_brings_back_the_roster_and_other_files_are_made(app):
    page = app.load(one_night).open("settings", tab="players")
    page.get_by_role("textbox", name="Name", exact=True).fill("Anastasia")
    do(page, "Save the player")
    follow(page, "settings?tab=backup")
    assert "hands.csv" in zipfile.ZipFile(io.BytesIO(download(page, "Make the export"))).namelist()
    backup = download(page, "Make a backup")

    league_path(app.database).unlink()
    drop(page, "backup.zip", backup)
    expect(page.get_by_test_id("stFileUploader")).to_contain_text("backup.zip")
    expect(page.get_by_role("button", name="Restore", exact=True)).to_be_enabled()
    do(page, "Restore")
    agree(page, "Restore the backup")
    expect(said(page)).to_contain_text("Restored 1 game.")
    assert [each.name for each in load_settings(app.database).players] == ["Anastasia"]

    follow(page, "settings?tab=sharing")
    assert "index.html" in zipfile.ZipFile(io.BytesIO(download(page, "Make the site"))).namelist()
    page.get_by_role("textbox", name="New password").fill("correct horse")
    page.get_by_role("textbox", name="Again").fill("correct horse")
    do(page, "Set the password")
    assert Gate().admit(app.database, "correct horse")
    do(page, "Remove the password")
    agree(page, "Remove")
    assert stored_password(app.database) is None

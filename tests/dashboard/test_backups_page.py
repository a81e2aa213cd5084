from playwright.sync_api import expect
from streamlit.testing.v1 import AppTest
from support.browser import assert_reads_well, press
from support.cli import floorcall, log_of, night, write
from support.clicking import outcome

from auditor.intake.automatic_backups import automatic_backups, backups_folder, try_to_back_up
from auditor.league.league_file import league_path, load_settings
from auditor.paths import DASHBOARD
from auditor.store.database import database_path


def backed_up(database):
    floorcall("audit", write("night.txt", log_of(night(3))))
    write(league_path(database), 'name = "Thursdays"\n')
    try_to_back_up(database)


def test_an_automatic_backup_is_downloaded_and_gone_back_to(app):
    app.load(backed_up)
    (backup,) = automatic_backups(app.database)
    league_path(app.database).unlink()
    page = app.open("settings", tab="backup", phone=True)
    assert_reads_well(page)
    with page.expect_download() as download:
        press(page, "Download this one")
    assert download.value.path().read_bytes() == backup.path.read_bytes()
    press(page, "Go back to this one")
    press(page, "Restore the backup")
    expect(outcome(page)).to_contain_text("Restored 1 game.")
    assert load_settings(app.database).name == "Thursdays"


def test_the_organiser_is_told_of_a_failure_until_a_backup_is_made(here):
    in_the_way = backups_folder(database_path())
    write(in_the_way, "a file where the folder should be")
    backed_up(database_path())
    page = AppTest.from_file(DASHBOARD / "app.py", default_timeout=60).run()
    assert "The automatic backup failed" in page.warning[0].value
    in_the_way.unlink()
    try_to_back_up(database_path())
    assert not any("backup" in warning.value for warning in page.run().warning)

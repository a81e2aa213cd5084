import errno
import shutil
import signal
import subprocess
import threading
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from support.cli import COMMAND, as_json, floorcall, log_of, night, write

from auditor.intake.automatic_backups import (
    automatic_backups,
    back_up_if_changed,
    backups_folder,
    keep_backing_up,
    last_failure,
    try_to_back_up,
)
from auditor.intake.watching.choosing import confirm, distinct_tables
from auditor.intake.watching.folders import survey

NOW = datetime(2025, 6, 30, 12, tzinfo=UTC)
HOUR = timedelta(hours=1)


@pytest.fixture
def database(here, monkeypatch):
    monkeypatch.setenv("FLOORCALL_DB", str(here / "league.duckdb"))
    floorcall("audit", write("night.txt", log_of(night(3))))
    return here / "league.duckdb"


def rename_league(name):
    write("league.league.toml", f'name = "{name}"\n')


def made(database):
    return [backup.made_at for backup in automatic_backups(database)]


def test_each_kind_of_change_is_backed_up_once_and_the_backup_restores_whole(database):
    changes = [
        lambda: None,
        lambda: floorcall("audit", write("room.csv", log_of(night(2, names=("Di", "Ed", "Flo")), "pokernow"))),
        lambda: floorcall("dispute", "--game", as_json("games")["games"][0]["game"], "--note", "A slow roll"),
        lambda: floorcall("claim", write("live.csv", "player,place\nAna,1\nBen,2\n"), "--live", "2026-04-16"),
        lambda: rename_league("Thursdays"),
    ]
    for done, change in enumerate(changes):
        change()
        back_up_if_changed(database, NOW + 2 * done * HOUR)
        floorcall("audit", "night.txt")
        back_up_if_changed(database, NOW + (2 * done + 1) * HOUR)
        assert made(database) == [NOW + 2 * each * HOUR for each in range(done, -1, -1)]

    assert floorcall("restore", automatic_backups(database)[0].path, "--db", "new/league.duckdb").status == 0
    for listing in ("results", "rulings", "files"):
        assert as_json(listing, "--db", "new/league.duckdb") == as_json(listing)
    assert "Thursdays" in Path("new/league.league.toml").read_text()


def test_a_change_waits_for_the_hour_but_not_for_a_wrong_clock_or_past_a_stop(database):
    for name, now in enumerate([NOW.replace(year=2999), NOW, NOW + HOUR / 2, NOW + HOUR]):
        rename_league(name)
        back_up_if_changed(database, now, least_apart=HOUR)
    assert made(database) == [NOW.replace(year=2999), NOW + HOUR, NOW]
    rename_league("At the last moment")
    stop = threading.Event()
    stop.set()
    keep_backing_up(database, stop)
    assert len(made(database)) == 4


def test_old_backups_are_thinned_and_no_other_file_is_touched(database):
    months = [datetime(year, month, 1, tzinfo=UTC) for year in (2023, 2024) for month in range(6, 13)]
    days = [NOW - timedelta(days=ago) for ago in range(11, 0, -1)]
    hours = [NOW + later * HOUR for later in range(6)]
    back_up_if_changed(database, months[0])
    folder, (first,) = backups_folder(database), automatic_backups(database)
    others = [folder / f"floorcall-2001-01-0{day}-000000Z.zip" for day in (1, 2, 3)] + [folder / "keep.zip"]
    others[0].write_text("not a zip")
    floorcall("backup", others[1])
    for copy in others[2:]:
        shutil.copy(first.path, copy)
    for now in (*months[1:], *days, *hours):
        rename_league(now)
        back_up_if_changed(database, now)
    assert made(database)[::-1] == [*months[-11:], *days[-9:], *hours[-5:]]
    assert set(folder.iterdir()) == {*others, *(backup.path for backup in automatic_backups(database))}


def test_a_failure_is_told_and_leaves_the_folder_as_it_was(database, monkeypatch, caplog):
    def disk_full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    back_up_if_changed(database, NOW)
    before = list(backups_folder(database).iterdir())
    rename_league("Thursdays")
    with monkeypatch.context() as patch:
        patch.setattr("os.fsync", disk_full)
        try_to_back_up(database)
    assert "No space left" in last_failure(database)
    assert "No space left" in caplog.text
    assert list(backups_folder(database).iterdir()) == before
    try_to_back_up(database)
    assert (last_failure(database), len(made(database))) == (None, 2)


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_the_watch_command_leaves_a_backup_of_what_it_picked_up(here, monkeypatch, stop):
    monkeypatch.setenv("FLOORCALL_DB", str(here / "league.duckdb"))
    monkeypatch.setenv("PYTHONUNBUFFERED", "1")
    log = write("history/table.txt", log_of(night(3)) + "\n\n")
    confirm(here / "league.duckdb", distinct_tables(survey(["history"], here / "league.duckdb"))[0])
    with subprocess.Popen([*COMMAND, "watch", "history"], stdout=subprocess.PIPE, text=True) as watcher:
        assert any("so far" in line for line in watcher.stdout)
        watcher.send_signal(stop)
    Path(log).unlink()
    floorcall("restore", automatic_backups(here / "league.duckdb")[0].path, "--db", "new/league.duckdb")
    assert [game["hands"] for game in as_json("games", "--db", "new/league.duckdb")["games"]] == [3]


def test_a_damaged_backup_is_made_again(database):
    back_up_if_changed(database, NOW)
    (backup,) = automatic_backups(database)
    backup.path.write_bytes(backup.path.read_bytes()[: backup.size // 2])
    back_up_if_changed(database, NOW + HOUR)
    assert made(database) == [NOW + HOUR]

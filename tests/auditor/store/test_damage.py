import shutil
from pathlib import Path

import duckdb
import pytest
from streamlit.testing.v1 import AppTest
from support.cli import as_json, floorcall, log_of, night, write

from auditor.paths import DASHBOARD
from auditor.store.database import writing

DATABASE = Path("a.duckdb")
WAL = Path("a.duckdb.wal")
HEADERS, BLOCK = 3 * 4096, 256 * 1024


@pytest.fixture(autouse=True)
def database(here, monkeypatch):
    monkeypatch.setenv("FLOORCALL_DB", str(here / DATABASE))
    floorcall("audit", write("a.txt", log_of(night(2))))


def overwrite(path, place):
    data = path.read_bytes()
    path.write_bytes(data[:place] + b"not as it was..." + data[place + 16 :])


def damage_table(table):
    """Gives the table a block to itself, so that the database opens and only a query of it fails."""
    with duckdb.connect(DATABASE) as connection:
        connection.execute("CHECKPOINT")
        connection.execute(f"CREATE OR REPLACE TABLE {table} AS FROM {table}; CHECKPOINT")
        query = f"SELECT max(block_id) FROM pragma_storage_info('{table}')"
        overwrite(DATABASE, HEADERS + connection.execute(query).fetchone()[0] * BLOCK + 100)


def leave_a_wal():
    with duckdb.connect(DATABASE) as connection:
        connection.execute("PRAGMA disable_checkpoint_on_shutdown")
        for title in ("One", "Two", "Three"):
            connection.execute("UPDATE games SET title = ?", [title])


def assert_refused(*command):
    before = [path.read_bytes() for path in (DATABASE, WAL) if path.exists()]
    status, _, err = floorcall(*command)
    assert status == 2 and "is damaged" in err and "floorcall restore" in err and "Internal" not in err
    assert [path.read_bytes() for path in (DATABASE, WAL) if path.exists()] == before
    return err


@pytest.mark.parametrize("place", [0, 100, 5000, HEADERS + 100])
@pytest.mark.parametrize("how", ["cut", "overwritten"])
def test_damage_met_on_opening(how, place):
    if how == "cut":
        DATABASE.write_bytes(DATABASE.read_bytes()[: place + 5])
    else:
        for each in range(place, DATABASE.stat().st_size, BLOCK):
            overwrite(DATABASE, each)
    for command in (["games"], ["audit", "a.txt"], ["backup", "a.zip"]):
        assert_refused(*command)
    assert not Path("a.zip").exists()


def test_damage_met_in_a_query():
    damage_table("hands")
    for command in (
        ["games"],
        ["export", "--format", "csv"],
        ["remove", "a.txt"],
        ["declare", "a.txt", "--title", "Ours"],
    ):
        assert_refused(*command)


@pytest.mark.parametrize("table", ["hands", "games"])
def test_the_logs_are_saved_from_a_database_whose_derived_tables_are_damaged(table):
    before = as_json("games")
    damage_table(table)
    saved = floorcall("backup", "a.zip")
    assert (saved.status, "is damaged" in saved.err) == (0, table == "games")
    floorcall("restore", "a.zip", "--db", "b.duckdb")
    assert as_json("games", "--db", "b.duckdb") == before


@pytest.mark.parametrize("at_the_start", [True, False])
def test_a_damaged_write_ahead_log_is_named_and_can_be_moved_away(at_the_start):
    leave_a_wal()
    assert floorcall("games").status == 0
    overwrite(WAL, 0 if at_the_start else WAL.read_bytes().index(b"Two"))
    for command in (["games"], ["audit", "a.txt"]):
        assert f"Move {WAL}" in assert_refused(*command)
    WAL.unlink()
    assert floorcall("games").status == 0


def test_a_restore_does_not_take_up_a_log_that_was_left_behind():
    floorcall("backup", "a.zip")
    leave_a_wal()
    DATABASE.unlink()
    assert f"{WAL}: this exists already" in floorcall("restore", "a.zip").err


def test_the_copy_kept_at_an_upgrade_is_named_and_not_replaced_by_a_damaged_one():
    with writing(DATABASE) as opened:
        opened.run("UPDATE floorcall SET release = '0.0.9'")
    kept = Path(shutil.copy(DATABASE, "a.from-0.0.9.duckdb"))
    sound = kept.read_bytes()
    damage_table("actions")
    assert kept.name in assert_refused("games")
    assert kept.read_bytes() == sound


def test_the_dashboard_names_the_way_back():
    damage_table("hands")
    page = AppTest.from_file(DASHBOARD / "app.py", default_timeout=60).run()
    assert not page.exception
    assert "is damaged" in page.error[0].value and "floorcall restore" in page.error[0].value

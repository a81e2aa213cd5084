import sqlite3
import subprocess
import sys
import threading
from contextlib import closing, contextmanager
from pathlib import Path

import duckdb
import pytest
from support.cli import as_json, floorcall, log_of, night, write

from auditor.store import database
from auditor.store.database import database_path, reading, writing

pytestmark = pytest.mark.usefixtures("here")


def audit_into(name):
    return floorcall("audit", write("a.txt", log_of(night(2))), "--db", name)


def test_the_option_comes_before_the_variable_and_that_before_the_data_folder(monkeypatch, data_folder):
    assert database_path() == data_folder / "floorcall.duckdb"
    monkeypatch.setenv("FLOORCALL_DB", "set.db")
    assert (database_path(), database_path("given.db")) == (Path("set.db"), Path("given.db"))


def a_text_file(path):
    write(path, "Bring snacks on Thursday.")


def a_sqlite_database(path):
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("CREATE TABLE recipes (name)")


def another_programs(path):
    with duckdb.connect(path) as connection:
        connection.execute("CREATE TABLE recipes (name VARCHAR)")


def a_newer_one(path):
    with writing(Path(path)) as opened:
        opened.run("UPDATE floorcall SET format = format + 1")


def a_cut_off_one(path):
    audit_into(path)
    write(path, Path(path).read_bytes()[:20_000])


@pytest.mark.parametrize(
    ("make", "said"),
    [
        (a_text_file, "not a floorcall database"),
        (a_sqlite_database, "not a floorcall database"),
        (another_programs, "not a floorcall database"),
        (a_newer_one, "a newer floorcall"),
        (a_cut_off_one, "the database is damaged"),
    ],
)
def test_an_unusable_database_is_refused_untouched(make, said):
    make("other.db")
    before = Path("other.db").read_bytes()
    for status, out, err in (audit_into("other.db"), floorcall("stats", "--db", "other.db")):
        assert (status, out, err.count("\n")) == (2, "", 1)
        assert err.startswith("other.db: ") and said in err
    assert Path("other.db").read_bytes() == before


@pytest.mark.parametrize("name", ["results.csv", ".", "a.txt/league.db"])
def test_a_place_that_cannot_hold_a_database_is_refused(name):
    status, _, err = audit_into(name)
    assert status == 2 and err.startswith(f"{Path(name)}: ")


@pytest.mark.parametrize("name", ["empty.db", "new/folder/it's ours.db", "floorcall.duckdb", "main.db", "games.db"])
def test_a_database_is_made_where_it_is_asked_for(name):
    write("empty.db", "")
    assert audit_into(name).status == 0
    assert as_json("games", "--db", name)["games"][0]["hands"] == 2


def test_a_failed_write_keeps_nothing():
    audit_into("a.db")
    with pytest.raises(KeyboardInterrupt), writing(Path("a.db")) as opened:
        opened.run("DELETE FROM hands")
        raise KeyboardInterrupt
    with reading(Path("a.db")) as opened:
        assert opened.column("SELECT count(*) FROM hands") == [2]


@contextmanager
def held_by_another_program(path):
    script = "import duckdb, sys; held = duckdb.connect(sys.argv[1]); print(flush=True); sys.stdin.read()"
    with subprocess.Popen([sys.executable, "-c", script, path], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as other:
        other.stdout.readline()
        yield other.stdin.close


def test_a_locked_database_is_waited_for_but_not_for_ever(monkeypatch):
    audit_into("a.db")
    with held_by_another_program("a.db") as release:
        with monkeypatch.context() as patch:
            patch.setattr(database, "_PATIENCE_SECONDS", 0)
            status, _, err = audit_into("a.db")
        assert status == 2 and "another program has the database locked" in err
        threading.Timer(0.1, release).start()
        assert audit_into("a.db").status == 0

"""A database or a backup that a release wrote goes on working, and no kill leaves half an upgrade."""

import gzip
import json
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import duckdb
import pytest
from support.cli import COMMAND, SAMPLES, as_json, floorcall, log_of, night, write

import auditor
from auditor.store import migrations
from auditor.store.database import as_it_is, reading, writing
from auditor.store.formats import FORMAT, this_edition
from auditor.store.packing import pack
from auditor.store.schema import DERIVED, PRIMARY

RELEASED = Path(__file__).parent / "format-1"
DATABASE = Path("league.duckdb")
KEPT = Path("league.from-0.1.0.duckdb")
NEW_NIGHT = SAMPLES / "clean/pokerstars-tournament.txt"


@pytest.fixture(autouse=True)
def in_a_folder(here, monkeypatch):
    monkeypatch.setenv("FLOORCALL_DB", str(DATABASE))


@pytest.fixture
def released(here):
    DATABASE.write_bytes(gzip.decompress((RELEASED / "league.duckdb.gz").read_bytes()))
    shutil.copy(RELEASED / "league.league.toml", here)
    return DATABASE.read_bytes()


def contents(path, *tables):
    """As they lie in the file, with no upgrade."""
    with as_it_is(Path(path), write=False) as opened:
        return [sorted(map(repr, opened.rows(f"FROM {table}"))) for table in tables]


def games():
    return sorted((game["hands"], game["violating"], game["profile"]) for game in as_json("games")["games"])


def judged_by_other_code():
    with writing(DATABASE) as opened:
        opened.run("UPDATE floorcall SET code_hash = 'other'")


def test_a_new_night_goes_into_a_released_database(released):
    status, _, err = floorcall("audit", write("new.txt", log_of(night(3, small_raise_in=2))))
    assert status == 1 and str(KEPT) in err and "89 of 89 hands" in err
    assert games() == [(3, 1, "pokerstars"), (40, 3, "pokernow"), (49, 2, "pokerstars")]
    assert KEPT.read_bytes() == released
    assert "Updating" not in floorcall("games").err


def test_a_new_night_goes_into_a_released_backup():
    assert floorcall("restore", RELEASED / "backup.zip").status == 0
    before = games()
    assert [profile for _, _, profile in before].count("classic") == 1
    assert "Big Dev gets 0.50 in chips from Priya." in floorcall("rulings").out
    assert "live.csv" in floorcall("files").out
    assert floorcall("audit", write("new.txt", log_of(night(3, small_raise_in=2)))).status == 1
    assert games() == [(3, 1, "pokerstars"), *before]


def test_an_upgrade_keeps_what_was_typed_and_what_was_judged(released):
    assert auditor.player_stats(db=DATABASE)
    findings = "(SELECT game, hand, code, severity, profile, file FROM v_findings)"  # a release may quote a better line
    same = ("journal", "(SELECT * EXCLUDE audited_under FROM sources)", "v_hands", "v_seats", "v_pots", findings)
    assert contents(DATABASE, *same) == contents(KEPT, *same)
    with as_it_is(DATABASE, write=False) as opened:
        assert opened.edition() == this_edition()


def test_the_steps_lead_to_the_primary_tables_of_the_schema(released):
    """Fails if schema.sql changes a primary table and formats.py has no step for it."""
    described = [f"(DESCRIBE {table})" for table in ("floorcall", *PRIMARY)]
    with as_it_is(DATABASE, write=True) as opened:
        migrations.migrate(opened)
    with writing(Path("new.duckdb")):
        pass
    assert contents(DATABASE, *described) == contents("new.duckdb", *described)


def test_writing_upgrades_too_and_spares_the_users_own_tables(released):
    with duckdb.connect(DATABASE) as connection:
        connection.execute("CREATE TABLE snacks AS SELECT 'crisps' AS name; CREATE VIEW mine AS FROM v_games")
    with writing(DATABASE) as opened:
        assert opened.edition().format == FORMAT
        assert opened.column("SELECT name FROM snacks, mine") == ["crisps", "crisps"]


def test_other_judging_code_audits_again_and_posted_results_stand(released):
    standings = as_json("standings")["players"]
    balances = as_json("balances")["currencies"]
    with writing(DATABASE) as opened:  # as if that code had missed every fault, and posted other points
        opened.run("UPDATE hands SET verdict = 'clean'")
        (entry,) = opened.rows('SELECT entry, body FROM journal WHERE body LIKE \'%posted%"points":"27"%\'')
        opened.run(
            "UPDATE journal SET body = $body WHERE entry = $entry",
            body=entry["body"].replace('"points":"27"', '"points":"99"'),
            entry=entry["entry"],
        )
    assert [violating for _, violating, _ in games()] == [0, 0]
    judged_by_other_code()
    assert [violating for _, violating, _ in games()] == [3, 2]
    assert [row["points"] for row in as_json("standings")["players"]] == [99, *(r["points"] for r in standings[1:])]
    assert as_json("balances")["currencies"] == balances


def test_each_game_keeps_the_rules_that_it_had():
    write("omaha.toml", 'tournament_games = ["pot-limit omaha"]')
    league = '[[seasons]]\nname = "All"\nstarts = 2000-01-01\nends = 2100-01-01\nrules = "{}"\n'
    floorcall("audit", SAMPLES / "faulty/pokernow-cash.csv")
    floorcall("audit", NEW_NIGHT, "--rules", "classic")
    write("league.league.toml", league.format("omaha.toml"))
    floorcall("audit", write("new.txt", log_of(night(2))))
    floorcall("claim", write("live.csv", "player,place\nAna,1\nBen,2\n"), "--live", "2026-04-16")
    assert {profile for _, _, profile in games()} == {"pokernow", "classic", "omaha"}
    before = contents(DATABASE, *PRIMARY, *DERIVED)

    write("league.league.toml", league.format("tda"))
    Path("omaha.toml").unlink()
    judged_by_other_code()
    assert "Updated" in floorcall("games").err
    assert contents(DATABASE, *PRIMARY, *DERIVED) == before


@pytest.mark.parametrize("order", [(2, 5), (5, 2)])
def test_the_same_copy_of_each_hand_counts_afterwards(order):
    for count in order:
        floorcall("audit", write(f"{count}.txt", log_of(night(count, small_raise_in=2))))
    before = contents(DATABASE, "v_hands", "v_findings")
    judged_by_other_code()
    assert "Updated" in floorcall("games").err
    assert contents(DATABASE, "v_hands", "v_findings") == before


def test_a_newer_release_of_this_format_is_refused_untouched():
    with writing(DATABASE) as opened:
        opened.run("UPDATE floorcall SET release = '0.10.0'")
    before = DATABASE.read_bytes()
    assert "a newer floorcall" in floorcall("audit", NEW_NIGHT).err
    assert DATABASE.read_bytes() == before


def test_a_stored_log_that_is_no_longer_read_changes_nothing(released):
    with as_it_is(DATABASE, write=True) as opened:
        opened.run("UPDATE sources SET packed_text = $text WHERE name LIKE '%.csv'", text=pack(b"Bring snacks."))
    before = DATABASE.read_bytes()
    status, _, err = floorcall("games")
    assert status == 2 and "pokernow-cash.csv:1: this release cannot read" in err
    assert DATABASE.read_bytes() == before


def test_what_another_program_writes_meanwhile_is_kept(released, monkeypatch):
    adopt = migrations.adopt

    def after_another_write(*arguments):
        with as_it_is(DATABASE, write=True) as opened:
            opened.run("UPDATE journal SET author = 'Late'")
        return adopt(*arguments)

    monkeypatch.setattr(migrations, "adopt", after_another_write)
    with reading(DATABASE) as opened:
        assert opened.column("SELECT DISTINCT author FROM journal") == ["Late"]


def test_two_programs_upgrade_at_once(released):
    both = [subprocess.Popen([*COMMAND, "games", "--format", "json"], stdout=subprocess.PIPE) for _ in range(2)]
    assert [len(json.loads(process.communicate()[0])["games"]) for process in both] == [2, 2]
    assert contents(KEPT, "floorcall") == [["{'format': 1}"]]


KILLED_AFTER = """
import os, signal, sys
from auditor.cli import run
from auditor.store.database import Database

file, statement = sys.argv[1:]
execute = Database.run

def execute_and_die(database, sql, **values):
    execute(database, sql, **values)
    if database.path.name == file and statement in sql:
        os.kill(os.getpid(), signal.SIGKILL)

Database.run = execute_and_die
run(["games"])
"""


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
@pytest.mark.parametrize(
    ("file", "statement", "format_left"),
    [
        ("draft.duckdb", "ALTER TABLE", 1),
        ("draft.duckdb", "INSERT INTO actions", 1),
        ("league.duckdb", "DROP TABLE IF EXISTS journal", 1),
        ("league.duckdb", "INSERT INTO actions", 1),
        ("league.duckdb", "COMMIT", FORMAT),
    ],
)
def test_a_kill_leaves_the_old_database_or_the_new(released, here, file, statement, format_left):
    whole = contents(DATABASE, "journal", "v_hands", "v_actions")
    killed = subprocess.run([sys.executable, "-c", KILLED_AFTER, file, statement], env=os.environ | {"TMPDIR": here})
    assert killed.returncode == -signal.SIGKILL
    with as_it_is(DATABASE, write=False) as opened:
        assert opened.edition().format == format_left
    assert contents(DATABASE, "journal", "v_hands", "v_actions") == whole
    assert games() == [(40, 3, "pokernow"), (49, 2, "pokerstars")]


def test_what_a_killed_writer_had_committed_is_upgraded_and_kept(released):
    script = """import duckdb, os
held = duckdb.connect("league.duckdb")
held.execute("UPDATE journal SET author = 'Late'")
os._exit(0)"""
    subprocess.run([sys.executable, "-c", script], check=True)
    assert Path("league.duckdb.wal").exists()
    floorcall("games")
    for path in (DATABASE, KEPT):
        assert contents(path, "(SELECT DISTINCT author FROM journal)") == [["{'author': 'Late'}"]]

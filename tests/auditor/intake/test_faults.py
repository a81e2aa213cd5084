"""Whatever stops an import, the database opens, and running it again gives the undisturbed result.

FLOORCALL_KILLS sets how many times it is killed.
"""

import os
import random
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from support.cli import COMMAND, SAMPLES, as_json, floorcall

pytestmark = [pytest.mark.usefixtures("here"), pytest.mark.skipif(sys.platform == "win32", reason="needs signals")]
FIRST = SAMPLES / "faulty"
REST = [SAMPLES / "clean", SAMPLES / "league" / "logs"]
KILLS = int(os.environ.get("FLOORCALL_KILLS", 4))


def with_a_ruling(db):
    floorcall("audit", FIRST, "--db", db)
    assert floorcall("dispute", "22", "--note", "the side pot", "--author", "Ana", "--db", db).status == 0
    return db


def start(db, *paths, **options):
    command = [*COMMAND, "audit", *map(str, paths or REST), "--db", db]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, **options)


def games(db):
    return as_json("games", "--db", db)["games"]


@pytest.fixture
def undisturbed(here):
    """Its games, its players, and how long the import took."""
    db, began = with_a_ruling("calm.duckdb"), time.monotonic()
    start(db).communicate()
    return games(db), as_json("stats", "--db", db), time.monotonic() - began


def assert_recovers(db, undisturbed):
    assert [game for game in games(db) if game not in undisturbed[0]] == []  # each is whole, or absent
    assert [ruling["note"] for ruling in as_json("rulings", "--db", db)["rulings"]] == ["the side pot"]
    assert floorcall("audit", *REST, "--db", db).status == 0
    assert (games(db), as_json("stats", "--db", db)) == undisturbed[:2]


def test_killed_or_interrupted_at_any_moment(undisturbed):
    chance, before = random.Random(1), Path(with_a_ruling("before.duckdb")).read_bytes()
    for attempt in range(KILLS):
        Path(db := f"{attempt}.duckdb").write_bytes(before)
        process = start(db)
        time.sleep(undisturbed[2] * chance.uniform(0.4, 1))  # the first part is start-up, which touches nothing
        process.send_signal(signal.SIGINT if attempt % 4 == 3 else signal.SIGKILL)
        process.communicate()
        assert_recovers(db, undisturbed)


def test_out_of_disk(undisturbed):
    import resource

    db = with_a_ruling("full.duckdb")
    limit = 100_000
    process = start(db, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit)))
    _, errors = process.communicate()
    assert process.returncode == 2
    assert errors.startswith(f"{db}: the database cannot be written")
    assert_recovers(db, undisturbed)


def test_two_imports_at_once_beside_rulings(undisturbed):
    db = with_a_ruling("busy.duckdb")
    imports, notes = [start(db), start(db, *reversed(REST))], ["the side pot"]
    while any(process.poll() is None for process in imports):
        notes.append(f"note {len(notes)}")
        assert floorcall("dispute", "259300960567", "--note", notes[-1], "--db", db).status == 0
        time.sleep(0.2)
    assert [(process.communicate()[0][:5], process.returncode) for process in imports] == [("CLEAN", 0)] * 2
    assert [ruling["note"] for ruling in as_json("rulings", "--db", db)["rulings"]] == notes
    assert (games(db), as_json("stats", "--db", db)) == undisturbed[:2]

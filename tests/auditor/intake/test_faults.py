"""Whatever stops an import, the database opens, and running it again gives the undisturbed result.

FLOORCALL_KILLS sets how many times it is killed.
"""

import os
import random
import signal
import subprocess
import sys
import time
from collections import Counter, defaultdict
from pathlib import Path

import pytest
from playwright.sync_api import expect
from support.browser import browser, dashboard, needs_browser, press, settle
from support.cli import SAMPLES, as_json, floorcall

from auditor.store.database import reading
from auditor.store.schema import DERIVED

pytestmark = [pytest.mark.usefixtures("here"), pytest.mark.skipif(sys.platform == "win32", reason="needs signals")]
FIRST = SAMPLES / "faulty"
REST = [SAMPLES / "clean", SAMPLES / "league" / "logs"]
KILLS = int(os.environ.get("FLOORCALL_KILLS", 2))
# The samples go through the spool and many transactions, as a large import does. The blank line ends the start-up.
IN_SMALL_STEPS = """
from auditor.cli import main
from auditor.intake import importing
importing._HANDS_PER_TASK, importing._HANDS_PER_WRITE, importing._CHARACTERS_KEPT_IN_MEMORY = 30, 100, {kept}
print(flush=True)
main()
"""


def with_a_ruling(db):
    floorcall("audit", FIRST, "--db", db)
    assert floorcall("dispute", "22", "--note", "the side pot", "--author", "Ana", "--db", db).status == 0
    return db


def start(db, *paths, jobs=1, kept=200_000, **options):
    script = IN_SMALL_STEPS.format(kept=kept)
    process = subprocess.Popen(
        [sys.executable, "-c", script, "audit", *map(str, paths or REST), "--db", db, "--jobs", str(jobs)],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        **options,
    )
    process.stdout.readline()
    return process


def games(db):
    """Every row that an audit writes, by game."""
    found = defaultdict(Counter)
    with reading(Path(db)) as opened:
        for table in DERIVED:
            for row in opened.rows(f"FROM {table}"):
                found[row["game"]][table, repr(row)] += 1
        assert opened.column("SELECT source FROM sources ANTI JOIN game_sources USING (source)") == []
        assert opened.column("SELECT source FROM game_sources ANTI JOIN sources USING (source)") == []
    return found


def notes(db):
    return [ruling["note"] for ruling in as_json("rulings", "--db", db)["rulings"]]


@pytest.fixture(scope="module")
def undisturbed(tmp_path_factory):
    """Its games, and how long the import took."""
    process = start(db := with_a_ruling(str(tmp_path_factory.mktemp("calm") / "calm.duckdb")))
    began = time.monotonic()
    process.communicate()
    seconds = time.monotonic() - began
    return games(db), seconds


def assert_recovers(db, undisturbed):
    assert [key for key, rows in games(db).items() if rows != undisturbed[0][key]] == []  # each is whole, or absent
    assert notes(db) == ["the side pot"]
    assert floorcall("audit", *REST, "--db", db).status == 0
    assert games(db) == undisturbed[0]


@pytest.mark.parametrize(("sent", "times"), [("SIGKILL", KILLS), ("SIGINT", KILLS // 2)])
def test_killed_or_interrupted_at_any_moment(undisturbed, sent, times):
    chance, before = random.Random(sent), Path(with_a_ruling("before.duckdb")).read_bytes()
    for attempt in range(times):
        Path(db := f"{attempt}.duckdb").write_bytes(before)
        process = start(db, jobs=1 + attempt % 2)
        time.sleep(undisturbed[1] * chance.uniform(0.05, 0.95))
        os.killpg(process.pid, getattr(signal, sent))  # as a terminal does
        assert process.communicate()[1] == ""
        assert_recovers(db, undisturbed)


@pytest.mark.skipif(sys.platform != "linux", reason="finds the workers in /proc")
def test_a_worker_is_killed(undisturbed):
    process, workers = start(db := with_a_ruling("league.duckdb"), jobs=2), []
    while len(workers) < 2:
        children = Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()
        workers = [child for child in children if "spawn_main" in Path(f"/proc/{child}/cmdline").read_text()]
    os.kill(int(workers[0]), signal.SIGKILL)
    assert process.communicate(timeout=120)[1].startswith("A worker process was stopped.")
    assert process.returncode == 2
    assert_recovers(db, undisturbed)


@pytest.mark.parametrize(
    ("kept", "said"),
    [(200_000, "The audit could not use its temporary folder"), (10**9, "full.duckdb: the database cannot be written")],
)
def test_out_of_disk(undisturbed, kept, said):
    import resource

    db, limit = with_a_ruling("full.duckdb"), (100_000, 100_000)
    process = start(db, kept=kept, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, limit))
    assert process.communicate()[1].startswith(said)
    assert process.returncode == 2
    assert_recovers(db, undisturbed)


@needs_browser
def test_two_imports_at_once_beside_a_dashboard_that_records_rulings(undisturbed):
    db, made = with_a_ruling("busy.duckdb"), ["the side pot"]
    with dashboard(db) as address, browser() as chromium:
        page = chromium.new_page()
        page.goto(f"{address}/hand?hand=ps-259300960567")
        settle(page)
        imports = [start(db), start(db, *reversed(REST))]
        while any(process.poll() is None for process in imports):
            made.append(note := f"Objection number {len(made)}")
            page.get_by_text("Open a dispute").click()
            page.get_by_label("Who objects, and to what").fill(note)
            press(page, "Open the dispute")
            expect(page.get_by_test_id("stMarkdown").get_by_text(note)).to_be_visible()
            settle(page)
    assert [(process.communicate()[0][:5], process.returncode) for process in imports] == [("CLEAN", 0)] * 2
    assert notes(db) == made != ["the side pot"]
    assert games(db) == undisturbed[0]

import shutil
import zipfile
from pathlib import Path

import pytest
from support.cli import as_json, floorcall, log_of, night, write

from auditor.intake.demo import load_demo

pytestmark = pytest.mark.usefixtures("here")
LISTINGS = ("results", "standings", "balances", "rulings", "games", "files", "people")


def everything(db):
    return {command: as_json(command, "--db", db) for command in LISTINGS}


def test_a_restored_league_is_the_same_league():
    load_demo(Path("old/league.duckdb").absolute())
    floorcall("people", "merge", "Keiko", "Keiko2", "--accept", "--db", "old/league.duckdb")
    write("strict.txt", log_of(night(3, small_raise_in=2)))
    floorcall("audit", "strict.txt", "--rules", "classic", "--db", "old/league.duckdb")
    sheet = write("live.csv", "player,place\nJonah,1\nMarta,2\n")
    assert floorcall("claim", sheet, "--live", "2026-04-16", "--db", "old/league.duckdb").status == 0
    before = everything("old/league.duckdb")
    assert floorcall("backup", "all.zip", "--db", "old/league.duckdb").status == 0
    shutil.rmtree("old")

    assert floorcall("restore", "all.zip", "--db", "new/other.duckdb").status == 0
    assert everything("new/other.duckdb") == before
    assert len(before["rulings"]["rulings"]) > 2
    assert "classic" in {game["profile"] for game in before["games"]["games"]}


def test_nothing_is_overwritten():
    floorcall("audit", write("night.txt", log_of(night(2))), "--db", "a.duckdb")
    floorcall("backup", "a.zip", "--db", "a.duckdb")
    saved = Path("a.duckdb").read_bytes()
    assert "exists already" in floorcall("backup", "a.zip", "--db", "a.duckdb").err
    assert "exists already" in floorcall("restore", "a.zip", "--db", "a.duckdb").err
    assert Path("a.duckdb").read_bytes() == saved


@pytest.mark.parametrize("damage", ["cut", "no log", "not a backup"])
def test_a_damaged_backup_restores_nothing(damage):
    floorcall("audit", write("night.txt", log_of(night(2))), "--db", "a.duckdb")
    floorcall("backup", "a.zip", "--db", "a.duckdb")
    with zipfile.ZipFile("a.zip") as whole, zipfile.ZipFile("bad.zip", "w") as bad:
        bad.writestr("contents.json", whole.read("contents.json") if damage == "no log" else "{}")
    if damage == "cut":
        write("bad.zip", Path("a.zip").read_bytes()[:300])
    refused = floorcall("restore", "bad.zip", "--db", "new/b.duckdb")
    assert (refused.status, "damaged" in refused.err) == (2, True)
    assert list(Path("new").iterdir()) == []

import json
import shutil
import zipfile
from pathlib import Path

import pytest
from support.cli import as_json, floorcall, log_of, night, write

from auditor.intake.demo import load_demo
from auditor.intake.house_rules import SeasonRules
from auditor.intake.reauditing import out_of_date
from auditor.store.database import reading, writing
from auditor.store.packing import pack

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


def test_a_restore_audits_with_the_roster():
    write("a.league.toml", '[[players]]\nname = "Ana"\naliases = ["Ben"]\n')
    floorcall("audit", write("night.txt", log_of(night(2))), "--db", "a.duckdb")
    floorcall("backup", "a.zip", "--db", "a.duckdb")
    floorcall("restore", "a.zip", "--db", "new/b.duckdb")
    assert out_of_date(Path("new/b.duckdb")) == []
    Path("new/b.league.toml").unlink()
    assert len(out_of_date(Path("new/b.duckdb"))) == 1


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


LEAGUE = """name = "Thursdays"
[[seasons]]
name = "All"
starts = 2000-01-01
ends = 2099-01-01
rules = '{}'  # agreed in May
"""


def a_league(rules="../house.toml"):
    Path("home/league").mkdir(parents=True)
    Path("shared").mkdir()
    write("shared/base.toml", 'parent = "classic"\n')
    write("home/house.toml", 'parent = "../shared/base.toml"\n')
    write("home/league/a.league.toml", LEAGUE.format(rules))
    floorcall("audit", write("night.txt", log_of(night(3, small_raise_in=2))), "--db", "home/league/a.duckdb")
    return judged("home/league/a.duckdb")


def judged(db):
    with reading(Path(db)) as opened:
        games = opened.rows("SELECT game, profile, rules::JSON ->> 'title' AS title FROM games")
        return games, opened.rows("SELECT hand, code, severity, profile FROM findings ORDER BY ALL")


def files_under(folder):
    return {path for path in Path(folder).rglob("*") if path.is_file()}


@pytest.mark.parametrize("absolute", [False, True])
def test_rules_from_outside_the_folder_are_restored_within_it(absolute):
    before = a_league(Path("home/house.toml").absolute() if absolute else "../house.toml")
    rules = SeasonRules(Path("home/league/a.duckdb"))._seasons[0].rules
    assert before[0][0]["profile"] == "house"
    assert floorcall("backup", "a.zip", "--db", "home/league/a.duckdb").err == ""
    shutil.rmtree("home")
    shutil.rmtree("shared")
    others = files_under(".")

    restored = floorcall("restore", "a.zip", "--db", "far/new/b.duckdb")
    assert restored.status == 0 and "house.toml is restored as" in restored.err
    assert files_under(".") - files_under("far/new") == others
    assert judged("far/new/b.duckdb") == before
    again = SeasonRules(Path("far/new/b.duckdb"))._seasons[0].rules
    assert again.model_dump(exclude={"parent"}) == rules.model_dump(exclude={"parent"})
    assert "# agreed in May" in Path("far/new/b.league.toml").read_text()


@pytest.mark.parametrize("name", ["home/league/a.league.toml", "home/house.toml", "home/league/a.password"])
@pytest.mark.parametrize("damage", [b"", b"\0\1\2\xff" * 50, b"name = [unclosed"])
def test_a_damaged_settings_file_is_saved_and_restored_as_it_is(name, damage):
    before = a_league()
    write(name, damage)
    saved = floorcall("backup", "a.zip", "--db", "home/league/a.duckdb")
    restored = floorcall("restore", "a.zip", "--db", "new/a.duckdb")
    for result in (saved, restored):
        assert result.status == 0 and f"{Path(name).name}:" in result.err
    assert next(Path("new").rglob(Path(name).name)).read_bytes() == damage
    assert judged("new/a.duckdb") == before


@pytest.mark.parametrize("name", ["home/league/a.league.toml", "home/house.toml", "shared/base.toml"])
def test_a_missing_settings_file_is_told_of_and_the_games_keep_their_rules(name):
    before = a_league()
    Path(name).unlink()
    saved = floorcall("backup", "a.zip", "--db", "home/league/a.duckdb")
    restored = floorcall("restore", "a.zip", "--db", "new/a.duckdb")
    for result in (saved, restored):
        assert result.status == 0 and Path(name).name in result.err
    assert judged("new/a.duckdb") == before


def test_a_damaged_league_file_does_not_keep_its_rules_out_of_the_backup():
    a_league()
    write("home/league/a.league.toml", LEAGUE.format("../house.toml") + "oops")
    floorcall("backup", "a.zip", "--db", "home/league/a.duckdb")
    floorcall("restore", "a.zip", "--db", "new/a.duckdb")
    assert {path.name for path in Path("new").rglob("*.toml")} == {"a.league.toml", "house.toml", "base.toml"}


def as_format_1(**settings):
    floorcall("backup", "a.zip", "--db", "home/league/a.duckdb")
    with zipfile.ZipFile("a.zip") as new, zipfile.ZipFile("old.zip", "w") as old:
        (log,) = json.loads(new.read("contents.json"))["logs"]
        old.writestr(f"files/{log['source']}.txt", new.read(f"files/{log['source']}.txt"))
        logs = [{key: log[key] for key in ("source", "name", "imported_at")}]
        old.writestr("contents.json", json.dumps({"format": 1, "logs": logs, "claims": [], "journal": [], **settings}))


def test_a_first_format_backup_follows_its_path_from_the_new_folder():
    before = a_league()
    as_format_1(league=LEAGUE.format("../house.toml"))
    assert floorcall("restore", "old.zip", "--db", "home/next/a.duckdb").err == ""
    assert judged("home/next/a.duckdb") == before

    elsewhere = floorcall("restore", "old.zip", "--db", "far/new/a.duckdb")
    assert elsewhere.status == 0 and "../house.toml" in elsewhere.err and "their sites' own" in elsewhere.err
    assert judged("far/new/a.duckdb")[0][0]["profile"] == "pokerstars"


def test_a_backup_cannot_place_a_file_outside_the_folder():
    a_league()
    as_format_1(rules_files={"../stray.toml": "", str(Path("stray.toml").absolute()): ""})
    assert floorcall("restore", "old.zip", "--db", "new/a.duckdb").status == 0
    assert not list(Path().rglob("stray.toml"))


def test_a_database_that_cannot_be_upgraded_is_saved_and_restored():
    before = a_league()
    with writing(Path("home/league/a.duckdb")) as opened:
        opened.run("INSERT INTO sources VALUES (repeat('a', 64), 'odd.txt', now(), '', $text)", text=pack(b"Snacks"))
        opened.run("UPDATE floorcall SET code_hash = 'earlier'")
    assert "cannot read this stored file" in floorcall("games", "--db", "home/league/a.duckdb").err
    assert floorcall("backup", "a.zip", "--db", "home/league/a.duckdb").status == 0
    restored = floorcall("restore", "a.zip", "--db", "new/a.duckdb")
    assert restored.status == 0 and "odd.txt was left out" in restored.err
    assert judged("new/a.duckdb") == before
    with zipfile.ZipFile("a.zip") as archive:
        assert archive.read(f"files/{'a' * 64}.txt") == b"Snacks"


def test_a_refused_restore_leaves_no_settings_behind():
    a_league()
    floorcall("backup", "a.zip", "--db", "home/league/a.duckdb")
    Path("new").mkdir()
    write("new/a.league.toml", 'name = "Another"')
    assert "another file of this name" in floorcall("restore", "a.zip", "--db", "new/a.duckdb").err
    assert files_under("new") == {Path("new/a.league.toml")}

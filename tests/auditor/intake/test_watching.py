import json
import os
import random
import subprocess
import sys
import time
from datetime import timedelta
from pathlib import Path

import pytest
from support.cli import floorcall
from support.pokernow_json import export, hand

from auditor import audit
from auditor.intake.watching import choosing
from auditor.intake.watching.folders import survey
from auditor.intake.watching.tables import Rest, tables_in
from auditor.intake.watching.watcher import Watcher
from auditor.league.actions.answering import open_questions
from auditor.league.actions.ruling import rule
from auditor.league.journal import Closed, append_entry
from auditor.league.opening import change_league, open_league
from auditor.service.settings import TableChoice, change_settings, read_settings, settings_path
from auditor.store import sources
from auditor.store.database import reading, writing
from auditor.store.schema import DERIVED
from auditor.views.games import game_views
from auditor.views.night import night_report
from auditor.views.night_progress import nights_progress
from auditor.views.scoreboard import Scoreboard
from parser.sites import read, split

ROOT = Path(__file__).parents[3]
CORPUS = ROOT.parent / "shared" / "corpus"
STARS = ROOT / "samples/clean/pokerstars-tournament.txt"
ROOM = ROOT / "samples/clean/pokernow-cash.csv"
FIRST_NIGHT, SECOND_NIGHT = sorted((ROOT / "samples/league/logs").glob("*pokerstars.txt"))
# Dies as a power cut would: with the earlier log deleted and the new one inserted, and nothing committed.
KILLED_WHILE_WRITING = """
import os
from auditor.cli import main
from auditor.store import sources
sources.insert_games = lambda *_: os._exit(9)
main()
"""


class Home:
    def __init__(self, path):
        self.folder, self.database = path / "history", path / "league.duckdb"
        self.folder.mkdir()
        self.watcher = Watcher(self.database, [str(self.folder)])

    def put(self, name, data, age=0):
        path = self.folder / name
        path.write_bytes(data if isinstance(data, bytes) else data.encode())
        os.utime(path, (time.time() - age,) * 2)

    def tables(self):
        return choosing.distinct_tables(survey([str(self.folder)], self.database))

    def look(self):
        return list(self.watcher.look())

    def column(self, sql):
        with reading(self.database) as opened:
            return opened.column(sql)

    def files(self):
        return [name.removeprefix(sources.WATCHED) for name in self.column(_NAMES)]


_NAMES = "SELECT name FROM sources UNION ALL SELECT name FROM claims ORDER BY name"


@pytest.fixture
def home(tmp_path):
    return Home(tmp_path)


def first_hands(path, count):
    return "".join(raw.text.rstrip() + "\n\n\n" for raw in split(path.read_text("utf-8"))[:count])


def rows_of(database):
    with reading(database) as opened:
        rows = {table: sorted(map(repr, opened.rows(f"FROM {table}"))) for table in (*DERIVED, "links")}
        return rows | {"sources": opened.rows("SELECT source, audited_under, packed_text FROM sources")}


@pytest.mark.parametrize(
    "log", [STARS, ROOM, CORPUS / "pokerstars/home-cash-20200924.txt"], ids=["pokerstars", "pokernow", "real"]
)
def test_a_log_in_random_pieces_with_a_kill_ends_as_one_import_and_is_never_accused(log, home, tmp_path):
    if not log.exists():
        pytest.skip("the shared logs are absent")
    data = log.read_bytes()
    at_once = audit(log, db=tmp_path / "once.duckdb")
    assert not at_once.violating
    cuts = sorted(random.Random(15).sample(range(len(data) // 20, len(data)), 6))
    for cut in cuts:
        home.put(log.name, data[:cut])
        if cut == cuts[0]:
            choosing.confirm(home.database, home.tables()[0])
        if cut == cuts[3]:
            command = [sys.executable, "-c", KILLED_WHILE_WRITING, "watch", home.folder, "--db", home.database]
            before = rows_of(home.database)
            assert subprocess.run([*command, "--once"], check=False, cwd=ROOT).returncode == 9
            assert rows_of(home.database) == before
            home.watcher = Watcher(home.database, [str(home.folder)])
        home.look()
        assert home.files() == [log.name]
        with open_league(home.database) as league:
            (result,) = league.results(league.games)
        assert result.provisional
        assert not [each for each in result.findings if each.severity == "violation"]
        assert not home.column("SELECT code FROM findings WHERE severity = 'violation'")
        assert all(home.column("SELECT counted FROM hands"))
    home.put(log.name, data, age=Rest.PAUSED)
    home.look()
    assert rows_of(home.database) == rows_of(tmp_path / "once.duckdb")
    assert not list(Watcher(home.database, [str(home.folder)]).look())


def test_no_cut_of_a_hand_lets_half_of_it_through():
    before, text = first_hands(STARS, 1), first_hands(STARS, 2)
    for cut in range(len(before), len(text) + 1):
        (log,) = tables_in(text[:cut], Rest.WRITING)
        assert log.text.strip() in (before.strip(), text.strip())


def test_a_hand_that_is_never_finished_is_not_hidden_for_good():
    (log,) = tables_in(first_hands(STARS, 2)[:-200], Rest.ABANDONED)
    assert read(split(log.text)[-1]).end is None


def test_nothing_is_stored_of_other_files_or_of_a_table_that_is_not_confirmed(home):
    home.put("night.txt", first_hands(STARS, 2))
    home.put("bank.csv", "name,net\nAna,12\nBen,-12\n")
    home.put("photo.txt", bytes(range(256)))
    assert not home.look()
    assert [path.name for path in home.database.parent.iterdir()] == ["history"]


def test_a_private_table_in_the_same_file_is_left_out_and_the_lines_keep_their_numbers(home):
    private = first_hands(SECOND_NIGHT, 2).replace("Thursday League", "Secret Club")
    home.put("both.txt", private + first_hands(FIRST_NIGHT, 2) + private[:150])
    secret, ours = home.tables()
    choosing.confirm(home.database, ours, whole_club=True)
    choosing.keep_out(home.database, secret)
    home.look()
    with reading(home.database) as opened:
        ((_, _, text),) = sources.all_texts(opened)
    assert text.strip() == first_hands(FIRST_NIGHT, 2).strip()
    assert home.column("SELECT min(line) FROM hands") == [private.count("\n") + 1]
    assert "Secret" not in settings_path(home.database).read_text()


def test_a_club_counts_from_then_on_and_can_be_taken_back(home):
    home.put("first.txt", first_hands(FIRST_NIGHT, 2))
    home.put("second.txt", first_hands(SECOND_NIGHT, 2))
    second, first = home.tables()
    choosing.confirm(home.database, second, whole_club=True)
    home.look()
    assert home.files() == ["second.txt"]
    club = choosing.confirm(home.database, first, whole_club=True)
    home.look()
    assert home.files() == ["first.txt", "second.txt"]
    choosing.confirm(home.database, second, whole_club=True)
    choosing.keep_out(home.database, second)
    home.look()
    assert home.files() == ["first.txt"]
    choosing.take_back(home.database, club)
    home.look()
    assert home.files() == []


def test_the_database_is_not_opened_under_any_name(home, monkeypatch):
    with writing(home.database):
        os.link(home.database, home.folder / "copy.txt")
    monkeypatch.setattr("auditor.intake.watching.folders.contents_of", lambda file: pytest.fail(f"opened {file}"))
    assert not home.look()


def test_a_later_download_replaces_the_earlier_and_the_game_is_open_again(home):
    def questions():
        with open_league(home.database) as league:
            return open_questions(league.results(league.games))

    header, *rows = ROOM.read_text("utf-8").splitlines(keepends=True)
    home.put("log.csv", "".join([header, *rows[-200:]]))
    choosing.confirm(home.database, home.tables()[0])
    home.look()
    (asked,) = questions()
    with writing(home.database) as opened:
        append_entry(opened, Closed(game=opened.column("SELECT game FROM games")[0], question=asked.question.key))
    assert "over" not in [each.question.kind for each in questions()]
    home.put("log (1).csv", "".join([header, *rows[-400:]]))
    home.look()
    assert home.files() == ["log (1).csv"]
    assert [each.question.kind for each in questions()] == ["over"]
    assert not list(Watcher(home.database, [str(home.folder)]).look())


def test_a_log_that_only_overlaps_a_confirmed_one_is_asked_about(home):
    header, *rows = ROOM.read_text("utf-8").splitlines(keepends=True)
    home.put("early.csv", "".join([header, *rows[-400:]]))
    home.put("late.csv", "".join([header, *rows[-500:-300]]))
    assert len(home.tables()) == 2


def test_a_ledger_waits_for_its_log_and_goes_with_it(home):
    opening = split(ROOM.read_text("utf-8"))[0]

    def ledger(minutes):
        started = (opening.time + timedelta(minutes=minutes)).isoformat()
        seats = read(opening).seats
        rows = [f'"{seat.player}",{seat.identity},{started},,100,,100,0\n' for seat in seats]
        return "player_nickname,player_id,session_start_at,session_end_at,buy_in,buy_out,stack,net\n" + "".join(rows)

    home.put("ledger.csv", ledger(0), age=Rest.PAUSED)
    home.put("private ledger.csv", ledger(10), age=Rest.PAUSED)
    home.put("log.csv", ROOM.read_bytes())
    assert not home.look()
    key = choosing.confirm(home.database, home.tables()[0])
    home.look()
    assert home.files() == ["ledger.csv", "log.csv"]
    choosing.take_back(home.database, key)
    assert home.files() == []


def test_the_command_lists_confirms_reports_a_fault_and_takes_back(home):
    def watch(*options):
        return floorcall("watch", home.folder, "--db", home.database, *options)

    home.put("night.txt", first_hands(FIRST_NIGHT, 2).replace(" collected ", " collected 1", 1))
    (table,) = home.tables()
    assert f"--confirm {table.key}" in watch("--once").out
    assert "violation in hand #" in watch("--confirm", table.key, "--club").out
    assert "Every table of Thursday League" in watch("--list").out
    assert watch("--take-back", table.key).status == 0
    assert home.files() == []
    assert watch("--confirm", "mistyped").status == watch("--take-back", "mistyped").status == 2
    assert "no such folder" in floorcall("watch", home.folder / "absent", "--db", home.database).err


def test_a_visitor_reads_the_organisers_verdict_on_a_game_that_is_still_going(home):
    home.put("night.txt", first_hands(STARS, 2))
    choosing.confirm(home.database, home.tables()[0])
    home.look()
    with change_league(home.database) as league:
        (key,) = league.games
        rule(league, key, "dismissed", whole_game=True, note="It stands")
        rule(league, key, "disputed", note="Look again")
    with open_league(home.database) as league:
        night = night_report(league, [key])
        (for_visitors,) = nights_progress(Scoreboard(league), [[key]])
        (listed,) = game_views(league)
        (over,) = league.result(key).questions
    assert for_visitors.verdict == night.verdict
    assert night.verdict.text.endswith("The organiser has recorded 1 ruling. 1 dispute waits for a ruling.")
    assert {each.verdict.headline for each in (night, *night.games, listed)} == {"CLEAN SO FAR"}
    assert "still going" in " ".join(night.games[0].notes)
    assert "The log stops" not in " ".join(night.games[0].notes)

    with writing(home.database) as opened:
        append_entry(opened, Closed(game=key, question=over.key))
    with open_league(home.database) as league:
        night = night_report(league, [key])
    assert night.verdict.headline == "CLEAN"
    assert "The log stops" in " ".join(night.games[0].notes)


def test_a_table_of_any_age_waits_until_it_is_answered(home):
    change_settings(home.database, watched_folders=[str(home.folder)])
    for log in (STARS, FIRST_NIGHT, SECOND_NIGHT):
        home.put(log.name, first_hands(log, 2), age=10**8)
    ours, *others = choosing.waiting_tables(home.database)
    choosing.confirm(home.database, ours)
    assert choosing.waiting_tables(home.database) == others
    choosing.keep_out(home.database, *others)
    assert len(others) == 2
    assert not choosing.waiting_tables(home.database)


def test_keeping_a_table_out_loses_no_choice_that_is_made_meanwhile(home, monkeypatch):
    def after_another(database, **changes):
        change_settings(database, table_choices={"other": TableChoice(counts=True)})
        return change_settings(database, **changes)

    home.put("night.txt", first_hands(STARS, 2))
    (table,) = home.tables()
    monkeypatch.setattr(choosing, "change_settings", after_another)
    choosing.keep_out(home.database, table)
    assert read_settings(home.database).table_choices.keys() == {"other", table.key}


def exported_hands():
    stacks = [(5000, 5000, 5000), (5100, 4900, 5000), (5100, 5000, 4900), (5000, 5000, 5000)]
    return [hand(number, each) for number, each in enumerate(stacks, 1)]


@pytest.mark.parametrize("indent", [None, 1])
def test_no_cut_of_a_json_export_lets_half_a_hand_through(indent):
    text = export(*exported_hands()[:2], indent=indent)
    whole = [raw.text for raw in split(text)]
    counts = set()
    for cut in range(1, len(text) + 1, 7):
        passed = [raw.text for log in tables_in(text[:cut], Rest.PAUSED) for raw in split(log.text)]
        assert passed == whole[: len(passed)]
        counts.add(len(passed))
    assert counts >= {0, 1}
    assert tables_in(text, Rest.WRITING)[0].text == text


@pytest.mark.parametrize("indent", [None, 1])
def test_a_json_export_that_grows_and_is_downloaded_again_ends_as_one_import(indent, home, tmp_path):
    def download(at, *hands):
        return json.dumps({"generatedAt": at, "gameId": "g", "hands": hands}, indent=indent)

    first, second, third, fourth = exported_hands()
    late_show = {"at": 9000, "payload": {"type": 12, "seat": 3, "cards": ["Ah", "Kd"]}}
    shown = third | {"events": [*third["events"], late_show]}
    in_play = download("20:00", first, second, third | {"events": third["events"][:4]})
    last = download("20:10", first, second, shown, fourth)
    home.put("a.json", in_play[: in_play.index(second["id"]) + 200])
    choosing.confirm(home.database, home.tables()[0])
    for name, text, hands in [
        ("a.json", in_play[: in_play.index(second["id"]) + 200], 1),
        ("a.json", in_play, 2),
        ("b.json", download("20:05", first, second, third), 3),
        ("c.json", last, 4),
    ]:
        home.put(name, text)
        home.look()
        assert home.files() == [name]
        assert home.column("SELECT verdict FROM hands") == ["clean"] * hands
    audit(home.folder / "c.json", db=tmp_path / "once.duckdb")
    assert rows_of(home.database) == rows_of(tmp_path / "once.duckdb")
    home.put("same.json", last.replace("20:10", "20:15"))
    assert not list(Watcher(home.database, [str(home.folder)]).look())

    home.put("edited.json", download("20:20", first | {"dealerSeat": 1}, second, shown, fourth))
    home.look()
    assert home.files() == ["c.json", "edited.json"]

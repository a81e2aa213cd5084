"""A workbook gives the result of the CSV that it was made from."""

import csv
from datetime import datetime

import pytest
from support import poker888
from support.cli import as_json, floorcall, log_of, night, write
from support.workbooks import OLD_EXCEL, ods, xlsx, zipped

from auditor.intake.adding import add_files
from auditor.intake.files import File, unpack
from auditor.intake.inbox.sending import send_log
from parser import read_hands
from parser.results.reading import read_claims

pytestmark = pytest.mark.usefixtures("here")
NOTES = [["Bring", "Who"], ["Pizza", "Ana"]]
LOG = log_of(night(3, small_raise_in=2), "pokernow")


def log_rows():
    """With real times and numbers, behind a column of the owner's own."""
    header, *rows = csv.reader(LOG.splitlines())
    typed = [["", entry, datetime.fromisoformat(at).replace(tzinfo=None), int(order)] for entry, at, order in rows]
    typed[2][0] = "look,\nhere"
    return [["Notes, mine", *header], *typed]


def found(path, database):
    report = as_json("audit", path, "--db", database)
    return report["verdict"], [(each["hand"], each["code"], each["line"]) for each in report["findings"]]


@pytest.mark.parametrize("workbook", [xlsx, ods])
def test_a_log_has_the_hands_times_and_lines_of_its_csv(workbook):
    hands = read_hands(write("log.book", workbook(Notes=NOTES, Log=log_rows())))
    expected = read_hands(write("log.csv", LOG))
    assert [(hand.raw.key, hand.raw.time, hand.events) for hand in hands] == [
        (hand.raw.key, hand.raw.time, hand.events) for hand in expected
    ]


def test_a_workbook_in_a_zip_in_a_folder_is_audited():
    write("friday/logs.zip", zipped({"log.xlsx": xlsx(Notes=NOTES, Log=log_rows())}))
    verdict, findings = found("friday", "book.duckdb")
    assert findings
    assert (verdict, findings) == found(write("log.csv", LOG), "text.duckdb")


def test_a_workbook_may_be_dropped_or_sent(tmp_path):
    upload = File("log.xlsx", xlsx(Notes=NOTES, Log=log_rows()), named=True)
    database = tmp_path / "league.duckdb"
    floorcall("audit", write("other.txt", poker888.CASH), "--db", database)
    assert send_log(database, "a browser", "Ana", upload).file == "log.xlsx"
    added = add_files(database, [upload], None)
    assert (len(added.games), added.unread) == (1, [])


def test_a_text_log_may_be_pasted_into_a_column():
    rows = [["mine", line] for line in poker888.CASH.split("\n")]
    (hand,) = read_hands(write("log.xlsx", xlsx(Log=rows)))
    assert hand.events == next(read_hands(write("log.txt", poker888.CASH))).events


def claimed_rows(workbook):
    (sheet,) = unpack(File("book", workbook, named=True))
    return read_claims(sheet.data.decode())[0].rows


def test_money_is_exact_and_lines_are_rows():
    assert [(row.line, row.player, row.net) for row in claimed_rows(OLD_EXCEL)] == [(3, "Ana", 30), (4, "Ben", -30)]
    (row,) = claimed_rows(xlsx(Results=[[], ["", "Player", "Points", "Net"], ["", "Ana", 1.234, 100.1 - 100]]))
    assert (row.line, str(row.points), row.net) == (3, "1.234", 10)


@pytest.mark.parametrize("workbook", [xlsx, ods])
def test_a_ledger_keeps_its_times(workbook):
    header = "player_nickname,player_id,session_start_at,session_end_at,buy_in,buy_out,stack,net"
    start = datetime(2026, 3, 6, 20, 30, 15, 433000)
    (row,) = claimed_rows(workbook(Ledger=[header.split(","), ["Ana", "a1", start, "", 20, "", 25.1, 5.1]]))
    assert (row.started_at.replace(tzinfo=None), row.buy_out, row.net) == (start, 2510, 510)


def test_claim_takes_the_one_sheet_of_results():
    results = [["Player", "Place"], ["Ana", 1], ["Ben", 2]]
    done = floorcall("claim", write("two.ods", ods(May=results, June=results)), "--live", "2026-03-06")
    assert done.status == 2
    assert "two.ods/June" in done.err
    assert floorcall("claim", write("one.ods", ods(Notes=NOTES, May=results)), "--live", "2026-03-06").status == 0
    (game,) = as_json("results", "2026-03-06")["games"]
    assert [(row["player"], row["place"]) for row in game["players"]] == [("Ana", 1), ("Ben", 2)]


REFUSED = {
    "a far corner": (xlsx(stray="XFD1048576", Log=NOTES), "10,000,000 cells"),
    "repeated cells": (ods(times=4_000, Log=NOTES), "10,000,000 cells"),
    "packed too tightly": (zipped({"xl/workbook.xml": " " * 2**23}), "200 times its size"),
    "damaged": (zipped({"xl/workbook.xml": "<"}), "damaged"),
    "cut short": (OLD_EXCEL[:-300], "damaged"),
    "empty": (xlsx(Log=[]), "empty"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_a_workbook_that_cannot_be_read_is_refused(case):
    workbook, words = REFUSED[case]
    (refusal,) = unpack(File("book", workbook, named=True))
    assert words in refusal.reason
    assert not refusal.skipped


def test_a_far_corner_of_an_old_workbook_is_refused_before_it_is_loaded(monkeypatch):
    monkeypatch.setattr("python_calamine.CalamineWorkbook", None)
    number_in_b4 = b"\x7e\x02\x0a\x00\x03\x00\x01\x00"
    moved = OLD_EXCEL.replace(number_in_b4, number_in_b4[:4] + b"\xff\xff\xff\x00")
    (refusal,) = unpack(File("book", moved, named=True))
    assert "10,000,000 cells" in refusal.reason

import gzip
import io
import shlex
import tarfile
import zipfile
from datetime import datetime, timedelta
from email.message import EmailMessage
from pathlib import Path

import pytest
from support.cases import CASES
from support.cli import as_json, floorcall, log_of, night, write
from support.games import Night
from support.hands import START

from auditor import audit

pytestmark = pytest.mark.usefixtures("here")
PDF = b"%PDF-1.4\n1 0 obj\n"
LOG = log_of(night(3))


def verdicts(*paths):
    """What each command says of the one game, first with these paths and then from the database alone."""
    given = [as_json("audit", *paths), as_json("report", *paths)] if paths else []
    (listed,), (result,) = as_json("games")["games"], as_json("results")["games"]
    said = [*given, as_json("report"), result, listed | {"verdict": listed["game_verdict"]}]
    return {(each["verdict"], *(reason["code"] for reason in each["reasons"])) for each in said}


def zipped(name):
    with zipfile.ZipFile(out := io.BytesIO(), "w") as archive:
        archive.writestr(name, "x")
    return out.getvalue()


def tarred():
    with tarfile.open(fileobj=(out := io.BytesIO()), mode="w") as archive:
        archive.addfile(tarfile.TarInfo("log.txt"))
    return out.getvalue()


def mail(text="Here it is.", attached=None, **options):
    message = EmailMessage()
    message["From"] = "ana@example.com"
    message.set_content(text, **options)
    if attached:
        message.add_attachment(attached, "application", "octet-stream", filename="table.txt")
    return message.as_bytes()


@pytest.mark.parametrize(
    ("log", "expected", "in_games"),
    [
        (LOG, ("clean",), "clean"),
        (log_of(night(3, small_raise_in=2)), ("violations", "violating-hands"), "violating"),
        (Night(tournament=None).play(2).lose(4).play(2).now, ("not-fully-checked", "log.gap"), "unverified"),
        (log_of(night(6)[3:], "pokernow"), ("not-fully-checked", "log.begins-late"), "unverified"),
    ],
    ids=["clean", "violation", "gap", "late start"],
)
def test_every_command_gives_the_same_verdict_and_reasons(log, expected, in_games):
    assert verdicts(write("log.txt", log)) == {expected}
    assert as_json("games")["games"][0]["verdict"] == in_games
    report = audit("log.txt")
    assert (report.verdict, *(reason.code for reason in report.reasons)) == expected
    for command in ("games", "results", "report"):
        assert expected[0].replace("-", " ").upper() in floorcall(command).out


def test_a_stated_result_that_differs_counts_everywhere():
    floorcall("audit", write("log.txt", Night(tournament=None).play(5).now))
    floorcall("claim", write("sheet.csv", "player,net\nAna,0\nBen,-52\nCy,25\nDi,0\n"))
    assert verdicts("log.txt") == {("violations", "wrong-figures")}


def test_an_audit_of_part_of_a_game_gives_the_verdict_on_all_of_it():
    hands = night(4, small_raise_in=1)
    floorcall("audit", write("all.txt", log_of(hands)))
    done = floorcall("audit", write("end.txt", log_of(hands[2:])))
    assert done.out.startswith("VIOLATIONS: 1 of 4 hands")
    assert "2 hands from logs audited earlier" in done.out


@pytest.mark.parametrize(
    "content",
    [mail(attached=LOG.encode()), mail(LOG, cte="base64"), mail(LOG, cte="quoted-printable")],
    ids=["attached", "base64", "quoted-printable"],
)
def test_a_log_in_an_e_mail_is_read(content):
    write("friday/from Ana.eml", content)
    report = audit("friday")
    assert (report.verdict, report.hands) == ("clean", 3)


POSSIBLE_LOGS = {
    "table.pdf": PDF,
    "table.xlsx": zipped("[Content_Types].xml"),
    "table.doc": b"\xd0\xcf\x11\xe0" + bytes(99),
    "table.gz": gzip.compress(LOG.encode()),
    "table.tar": tarred(),
    "table.csv": bytes(range(32)) * 9,
    "cut.eml": mail(attached=LOG.encode())[:-300],
    "inbox.mbox": b"From ana Fri Mar 14 20:00:00 2025\n" + mail(attached=LOG.encode()),
    "other site.txt": "Ana raises to 6\nBen calls 6\nCy folds\n" * 3,
    ".old/table.txt": LOG,
}
HARMLESS = {
    "photo.jpg": b"\xff\xd8\xff\xe0" + bytes(range(32)) * 9,
    "Thumbs.db": POSSIBLE_LOGS["table.doc"],
    "._log.txt": b"\0\5\x16\7" + bytes(range(32)) * 9,
    "notes.txt": "Whoever folds first brings 2 pizzas.",
    "thanks.eml": mail(cte="base64"),
}


@pytest.mark.parametrize("name", POSSIBLE_LOGS)
def test_a_file_that_may_be_a_log_is_no_error_but_the_night_is_not_clean(name):
    write("friday/log.txt", LOG)
    write(f"friday/{name}", POSSIBLE_LOGS[name])
    done = floorcall("audit", "friday")
    assert done.status == 0
    assert done.out.startswith("NOT FULLY CHECKED: 1 file that may be a log was not read.")
    assert "floorcall ignore" in done.out


def test_photos_and_floorcalls_own_pages_are_harmless():
    write("friday/log.txt", log_of(night(9)))
    for name, content in HARMLESS.items():
        write(f"friday/{name}", content)
    floorcall("report", "friday", "--out", "friday/report.html")
    floorcall("site", "friday/site")
    report = audit("friday")
    assert (report.verdict, report.left_out) == ("clean", [])


@pytest.mark.parametrize(
    ("content", "expected"), [(PDF, ("not-fully-checked", "possible-logs")), (b"", ("incomplete", "unread-files"))]
)
def test_a_file_left_out_is_remembered_until_its_folder_is_searched_without_it(content, expected):
    write("friday/log.txt", LOG)
    write("friday/table2.csv", content)
    assert verdicts("friday") == verdicts("friday/log.txt") == {expected}
    text = floorcall("report").out
    assert "table2.csv" in text
    assert "friday/" not in text
    Path("friday/table2.csv").unlink()
    assert verdicts("friday") == {("clean",)}


def test_a_mistyped_name_is_forgotten_at_the_next_audit():
    assert verdicts(write("log.txt", LOG), "lgo2.txt") == {("incomplete", "unread-files")}
    assert verdicts("log.txt") == {("clean",)}


def test_an_ignored_file_stays_ignored_and_a_backup_keeps_both_states():
    write("friday/log.txt", LOG)
    write("friday/menu.pdf", PDF)
    write("friday/table.pdf", PDF)
    floorcall("audit", "friday")
    assert "menu.pdf" in floorcall("ignore", "manu.pdf").err
    floorcall("ignore", "menu.pdf")
    floorcall("backup", "saved.zip")
    floorcall("restore", "saved.zip", "--db", "new.duckdb")
    assert [each["file"] for each in as_json("report", "--db", "new.duckdb")["skipped"]] == ["table.pdf"]
    floorcall("ignore", "table.pdf")
    assert verdicts("friday") == {("clean",)}


def test_a_file_counts_only_against_the_games_nearest_to_it():
    write("season/1/log.txt", LOG)
    write("season/2/log.csv", log_of(night(3, start=START + timedelta(days=7)), "pokernow"))
    write("season/2/mail/table.pdf", PDF)
    floorcall("audit", "season")
    assert [game["game_verdict"] for game in as_json("games")["games"]] == ["clean", "not-fully-checked"]


def test_a_warning_says_what_to_do():
    write("log.csv", log_of(night(6)[3:], "pokernow"))
    assert "What to do: Download the full log" in floorcall("audit", "log.csv").out
    assert "What to do" not in floorcall("report", "--out", "page.html").out  # the chat is for the players
    assert "Download the full log" in Path("page.html").read_text("utf-8")


def test_a_start_after_midnight_is_listed_with_its_own_day():
    write("league.league.toml", 'time_zone = "UTC"\n')
    write("log.csv", log_of(night(3, start=datetime(2021, 8, 30, 0, 26)), "pokernow"))
    floorcall("audit", "log.csv", "--db", "league.duckdb")
    listed = floorcall("games", "--db", "league.duckdb").out
    assert "2021-08-29" in listed
    assert "Mon 30 Aug 00:27" in listed


def test_a_bare_uphold_says_that_nothing_moved_and_gives_the_command_that_pays():
    faulty = CASES["pot.wrong-winner"].faulty
    (finding,) = audit(write("log.txt", getattr(faulty, "text", faulty))).findings
    done = floorcall("uphold", finding.hand, "--note", "It's so")
    assert "moves no chips" in done.out
    paid = floorcall(*shlex.split(done.out.splitlines()[-1])[1:])
    assert "moves no chips" not in paid.out
    assert as_json("rulings")["rulings"][-1]["chips"] * 100 == finding.debts[0].amount

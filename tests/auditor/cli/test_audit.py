import subprocess

import pytest
from support.cli import COMMAND, SAMPLES, as_json, floorcall, floorcall_process, log_of, night, write
from support.hands import deal

pytestmark = pytest.mark.usefixtures("here")
PHOTO = bytes(range(256)) * 4


@pytest.fixture
def logs(here):
    write("clean.txt", log_of(night(3)))
    write("faulty.csv", log_of(night(3, small_raise_in=2), "pokernow"))


@pytest.mark.parametrize(
    ("paths", "status", "verdict"),
    [
        ("clean.txt", 0, "CLEAN: all 3 hands"),
        ("clean.txt faulty.csv", 1, "VIOLATIONS: 1 of 6 hands"),
        ("clean.txt missing.txt", 2, "INCOMPLETE: 1 file"),
        ("missing.txt faulty.csv", 2, "VIOLATIONS: 1 of 3 hands broke a rule. 2 clean. 1 file could not be read."),
    ],
)
def test_the_status_and_the_first_line_give_the_verdict(logs, paths, status, verdict):
    result = floorcall("audit", *paths.split())
    assert (result.status, result.out[: len(verdict)]) == (status, verdict)


def test_an_audit_and_its_report_agree_that_a_log_with_a_gap_is_not_clean():
    hands = night(6)
    log = write("room.csv", log_of(hands[:2] + hands[4:], "pokernow"))
    verdict = floorcall("audit", log).out.splitlines()[0]
    assert verdict.startswith("NOT FULLY CHECKED: Hands are missing") and verdict in floorcall("report", log).out


def test_a_hand_that_is_cut_off_is_never_called_clean():
    result = floorcall("audit", write("cut.txt", deal(Ana=5000, Ben=5000, Cy=5000).call("Cy").text))
    assert result.status == 0
    assert result.out.startswith("NOT FULLY CHECKED") and "warning[log.cut-off]" in result.out


def test_json_has_what_scripts_rely_on():
    text = log_of(night(3, small_raise_in=2))
    write("night/table.txt", text)
    write("night/photo.jpg", PHOTO)
    result = floorcall("audit", "night/table.txt", "night", "gone.txt", "--format", "json")
    report = result.json
    assert [report[key] for key in ("hands", "clean", "violating", "unverified")] == [3, 2, 1, 0]
    (finding,) = report["findings"]
    assert (
        finding.items()
        >= {
            "code": "betting.raise-too-small",
            "severity": "violation",
            "file": "night/table.txt",
            "hand": "2",
            "line": text.splitlines().index("Ana: raises 50 to 150") + 1,
            "player": "Ana",
            "expected": 200,
            "actual": 150,
        }.items()
    )
    assert "200" in finding["message"] and "raise" in finding["rule"]
    assert report["unread"] == [{"file": "gone.txt", "line": 1, "reason": "there is no such file or folder"}]
    assert [each["file"].endswith("photo.jpg") for each in report["skipped"]] == [True]
    assert result.status == 2


def test_cents_are_exact_json_numbers():
    hand = deal(Ana=9, Ben=9, Cy=9, blinds=("0.10", "0.20"), sign="$").raise_to("Cy", "0.35").fold("Ana", "Ben")
    assert '"actual": 0.35,' in floorcall("audit", write("a.txt", hand.win("Cy").text), "--format", "json").out


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"", "empty"), (PHOTO, "binary"), (b"Bring snacks.\n", "not a PokerStars"), (b"PK\x03\x04cut", "damaged")],
    ids=["empty", "binary", "foreign", "broken zip"],
)
def test_an_unreadable_file_gets_one_line(content, cause, data_folder):
    status, out, err = floorcall("audit", write("log.txt", content))
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert err.startswith("log.txt: ") and cause in err
    assert not data_folder.exists()


def test_a_folder_without_a_log_fails_and_says_what_it_held():
    write("night/photo.jpg", PHOTO)
    status, _, err = floorcall("audit", "night")
    assert status == 2
    assert "photo.jpg: this is a binary file" in err and "night: no poker log was found here" in err


def test_many_skipped_files_are_counted(logs):
    for number in range(14):
        write(f"{number}.jpg", PHOTO)
    status, out, _ = floorcall("audit", ".")
    assert (status, out.count(".jpg")) == (1, 10) and "4 more files" in out
    assert floorcall("audit", ".", "--all").out.count(".jpg") == 14


def test_a_finding_stands_under_its_line():
    lines = floorcall("audit", write("a.txt", log_of(night(1, small_raise_in=1)))).out.splitlines()
    at = lines.index("9 | Cy: raises 50 to 150")
    assert lines[at - 3 : at + 2 : 4] == [" --> a.txt:9, hand 1", "  | " + "^" * 20]


def test_repeats_are_folded_until_all_are_asked_for():
    write("a.txt", log_of(night(5)).replace("raises 100 to 200", "raises 120 to 200"))
    folded, full = floorcall("audit", "a.txt").out, floorcall("audit", "a.txt", "--all").out
    assert folded.count("= Rule") == 3 and "2 more of violation" in folded
    assert full.count("= Rule") == 5 and "more of" not in full


def test_names_cannot_steer_the_terminal():
    names = ("Ana", "Ben", "[red]\x1b[2JCy\u202e")
    out = floorcall("audit", write("a.txt", log_of(night(1, small_raise_in=1, names=names)))).out
    assert "[red]\ufffd[2JCy" in out and "\u202e" not in out


@pytest.mark.parametrize("call", ["audit", "audit clean.txt --jobs 0", "audit clean.txt --rules tdaa", "adit"])
def test_a_wrong_call_exits_with_2(logs, call):
    status, out, err = floorcall(*call.split())
    assert (status, out) == (2, "") and err and "Internal" not in err


def test_an_internal_error_exits_with_2_and_no_traceback(logs, monkeypatch):
    monkeypatch.setattr("auditor.intake.importing.find_files", lambda *_: 1 // 0)
    status, _, err = floorcall("audit", "clean.txt")
    assert (status, err.count("\n")) == (2, 1) and "ZeroDivisionError" in err


def test_a_pipe_gets_utf_8_whatever_the_code_page():
    write("a.txt", log_of(night(1, small_raise_in=1, names=("Ana", "Ben", "Łucja"))))
    status, out, err = floorcall_process("audit", "a.txt", PYTHONIOENCODING="cp1252")
    assert (status, err) == (1, "") and "Łucja raised to 150" in out


def test_a_closed_pipe_does_not_pass_for_a_violation():
    with subprocess.Popen([*COMMAND, "audit", SAMPLES / "clean"], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as p:
        p.stdout.close()
        assert (p.stderr.read(), p.wait()) == (b"", 0)


def test_two_processes_give_what_one_does():
    for table in range(3):  # enough hands for several tasks
        hands = night(400, small_raise_in=7 + table, tournament=900 + table)
        write(f"logs/{table}.txt", log_of(hands).replace("Hand #", f"Hand #{table + 1}000"))
    pooled = floorcall_process("audit", "logs", "--jobs", "2", "--format", "json", "--db", "pooled.db")
    assert pooled == floorcall("audit", "logs", "--jobs", "1", "--format", "json")
    assert (pooled.json["hands"], pooled.json["violating"]) == (1200, 3)
    assert as_json("stats", "--db", "pooled.db") == as_json("stats")


def test_the_demo_keeps_to_a_fresh_database_of_its_own(data_folder, monkeypatch):
    monkeypatch.setenv("FLOORCALL_DB", "mine.db")
    demo = write(data_folder / "demo.duckdb", "left by another release")
    write(data_folder / "demo.league.toml", 'name = "Edited"')
    status, out, _ = floorcall("demo")
    tour = [out.index(part) for part in ("invented", "CLEAN", "VIOLATIONS", "Payments", "standings", "dashboard --db")]
    assert status == 0 and tour == sorted(tour)
    assert len(as_json("games", "--db", demo)["games"]) == 9
    assert as_json("games") == {"games": []}


def test_the_demo_keeps_what_a_named_database_holds(logs):
    floorcall("audit", "clean.txt", "--db", "mine.db")
    status, _, err = floorcall("demo", "--db", "mine.db")
    assert status == 2 and "not the demo's" in err
    assert len(as_json("games", "--db", "mine.db")["games"]) == 1
    assert floorcall("standings", "--db", "mine.db").err.startswith("There is no season")

"""Each row of the table of limits in docs/commands.md. Past a limit, the command says so."""

import builtins
import io
import json
import tracemalloc
import zipfile

import pytest
from support.cli import floorcall, log_of, night, write
from support.structured import PHH, act, changed, ohh, pot, street

from auditor.intake import files
from parser import limits
from parser.pokernow import rows

pytestmark = pytest.mark.usefixtures("here")
STARS, NOW, OHH = log_of(night(1)), log_of(night(1), "pokernow"), ohh()
TOO_LONG = "longer than 500,000 characters"


def said(content, *command):
    result = floorcall(*command or ["audit", "--all"], write("f", content))
    return " ".join((result.out + result.err).split())


def before(text, mark, extra):
    return changed(text, mark, extra + mark)


def zipped(members, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(out := io.BytesIO(), "w", method) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return out.getvalue()


HANDS = {
    "line": (before(STARS, "*** SUMMARY", f'Ana said, "{"x" * 4_000}"\n'), "not understood"),
    "text": (before(STARS, "*** SUMMARY", "x\n" * 250_000), TOO_LONG),
    "csv": (before(NOW, '"-- starting', f"{'x' * 50_000},,\n" * 10), TOO_LONG),
    "json": (changed(OHH, "Oak", "x" * 500_000), TOO_LONG),
    "toml": (PHH + "#" * 500_000, TOO_LONG),
    "lines": (before(STARS, "*** SUMMARY", "Ana: checks\n" * 2_000), "more than 2000 lines"),
    "json actions": (ohh(rounds=[street("Preflop", "", *[act(1, "Check")] * 2_001)]), "more than 2000 lines"),
    "toml actions": (before(PHH, '"p2 cc"', '"p2 cc",' * 2_000), "it should have at most 2000 items"),
    "players": (ohh({f"p{number}": 5000 for number in range(11)}), "11 players, where a hand has 2 to 10"),
    "pots": (ohh(pots=[pot(1)] * 101), "it should have at most 100 items"),
    "objects": (before(OHH, '"pots"', f'"x": {json.dumps([{}] * 10_000)},'), "more than 10,000 parts"),
    "name": (changed(OHH, "Ana", "x" * 201), "at most 200 characters"),
    "json depth": (changed(OHH, '"Oak"', '{"a":' * 19 + "1" + "}" * 19), "nested more than 20 deep"),
    "json lists": (changed(OHH, '"Oak"', "[" * 100_000), "nested too deep"),
    "toml keys": (PHH + "a" + ".a" * 100_000 + " = 1", "nested more than 20 deep"),
    "toml lists": (PHH + "a = " + "[" * 100_000, "nested too deep"),
    "text amount": (changed(STARS, "5000", "1" + "0" * 13), "not understood"),
    "json amount": (changed(OHH, "5000", "1" + "0" * 13), "not an amount that can be counted"),
    "json digits": (changed(OHH, "5000", "9" * 100_000), "too long a number"),
    "toml digits": (PHH + "level = 0x" + "f" * 100_000, "too long a number"),
}


@pytest.mark.parametrize("name", HANDS)
def test_a_hand_past_a_limit_is_unverified(name):
    log, words = HANDS[name]
    report = floorcall("audit", write("f", log), "--format", "json").json
    assert report["hands"] == report["unverified"] == 1
    assert any(words in finding["message"] for finding in report["findings"])


@pytest.mark.parametrize("line", ["Table '" + "' " * 200_000, "Seat 1: " + " in chips)" * 40_000 + '"'], ids=len)
def test_a_line_made_to_trap_a_pattern_costs_no_other_hand(line):
    assert floorcall("audit", write("f", f"{STARS}\n\n{line}"), "--format", "json").json["clean"] == 1


@pytest.mark.parametrize(
    ("module", "limit", "log", "words"),
    [
        (files, "LARGEST_FILE", STARS, "the file is larger than"),
        (files, "MOST_LINES", STARS, "more than 2 lines"),
        (files, "MOST_LINES", STARS.replace("\n", "\r"), "more than 2 lines"),
        (rows, "MOST_ROWS", NOW, "more than 2 rows"),
        *[(limits, "MOST_HANDS", log, "more than 2 hands") for log in (STARS * 3, OHH * 3, f"[1]\n{PHH}" * 3)],
        (limits, "MOST_HANDS", log_of(night(3), "pokernow"), "more than 2 hands"),
        (files, "LARGEST_ZIP_CONTENT", zipped({"a.txt": STARS}), "a zip may unpack to"),
        (files, "MOST_ZIP_MEMBERS", zipped(dict.fromkeys("abc", STARS)), "may hold 2 files"),
        (files, "MOST_ZIP_MEMBERS", zipped({"a.zip": zipped(dict.fromkeys("ab", STARS))}), "may hold 2 files"),
    ],
    ids=lambda value: value if isinstance(value, str) and value.isupper() else "",
)
def test_a_file_past_a_limit_is_refused(module, limit, log, words, monkeypatch):
    monkeypatch.setattr(module, limit, 2)
    assert words in said(log)


def test_the_zips_in_a_zip_share_its_allowance():
    inner = zipped({"a.txt": bytes(3 * 2**20)})
    parts = list(files.unpack(files.File("z", zipped(dict.fromkeys("abc", inner)), named=True)))
    assert [isinstance(part, files.File) for part in parts] == [True, False, False]


@pytest.mark.parametrize("method", [zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA])
def test_a_member_that_understates_its_size_is_not_unpacked(method):
    data = zipped({"a.txt": bytes(2**23)}, method).replace((2**23).to_bytes(4, "little"), (9).to_bytes(4, "little"))
    tracemalloc.start()
    (part,) = files.unpack(files.File("z", data, named=True))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert not isinstance(part, files.File)
    assert peak < 2**20


def test_no_member_reaches_the_disk_by_its_name(here, monkeypatch):
    monkeypatch.setattr("auditor.intake.importing._CHARACTERS_KEPT_IN_MEMORY", 0)  # so that they wait on disk
    names = ["member.txt", "../member.txt", str(here / "member.txt")]
    opened = []
    for holder in (io, builtins):
        monkeypatch.setattr(
            holder, "open", lambda path, *a, real=holder.open, **k: opened.append(path) or real(path, *a, **k)
        )
    assert "CLEAN" in said(zipped({name: STARS + "\n" * index for index, name in enumerate(names)}))
    assert opened
    assert not [path for path in opened if "member.txt" in str(path)]


@pytest.mark.parametrize(
    ("command", "content", "words"),
    [
        ("rules explain", "#" * 1_000_001, "at most 1,000,000 bytes"),
        ("rules explain", "a = " + "[" * 100_000, "nested too deeply"),
        ("rules explain", "a" + ".a" * 100_000 + " = 1", "at most 20 parts"),
        ("audit", "player,place\n" + "Ana,1\n" * 50_000, "may have 50,000 lines"),
        ("rules explain", "a = 1e-" + "9" * 20, "too long an exponent"),
        ("live", "#" * 301, "500 lines of 300 characters"),
        ("live", "#\n" * 501, "500 lines of 300 characters"),
        ("live", "Blinds 1 2\n" + "".join(f"P{number} 50\n" for number in range(12)), "at most 11 players"),
        ("audit", "player,prize\nAna,1" + "0" * 13, "too large"),
    ],
    ids=lambda value: value[:20],
)
def test_what_people_type(command, content, words):
    assert words in said(content, *command.split())

import csv
import tomllib
from decimal import Decimal
from pathlib import Path

import pyarrow.parquet
import pytest
from pokerkit import HandHistory
from support.cli import SAMPLES, as_json, floorcall, log_of, night, write

pytestmark = pytest.mark.usefixtures("here")
LOGS = {"pokerstars": "pokerstars-tournament.txt", "pokernow": "pokernow-cash.csv"}


def nets(db):
    return {row["player"]: row["net"] for row in as_json("stats", "--db", db)["players"]}


@pytest.mark.parametrize("format", ["pokerstars", "ohh", "phh"])
@pytest.mark.parametrize("site", LOGS)
def test_an_export_audits_to_the_same_nets(site, format):
    floorcall("audit", SAMPLES / "clean" / LOGS[site], "--db", "a.duckdb")
    done = floorcall("export", "--format", format, "--out", "hands", "--db", "a.duckdb")
    assert (done.status, done.err) == (0, "Wrote 50 hands.\n")
    again = as_json("audit", "hands", "--rules", site, "--db", "b.duckdb")
    assert (again["hands"], again["clean"]) == (50, 50)
    assert nets("b.duckdb") == nets("a.duckdb")


@pytest.mark.parametrize("format", ["pokerstars", "ohh"])
def test_faults_are_exported_as_they_happened(format):
    first = as_json("audit", SAMPLES / "faulty" / LOGS["pokernow"], "--db", "a.duckdb")
    floorcall("export", "--format", format, "--out", "hands", "--db", "a.duckdb")
    again = as_json("audit", "hands", "--rules", "pokernow", "--db", "b.duckdb")
    codes = [[f["code"] for f in report["findings"] if f["severity"] == "violation"] for report in (first, again)]
    assert codes[0] == codes[1] != []


@pytest.mark.parametrize("site", LOGS)
def test_pokerkit_reaches_our_stacks(site):
    floorcall("audit", SAMPLES / "clean" / LOGS[site], "--db", "a.duckdb")
    text = floorcall("export", "--format", "phh", "--db", "a.duckdb").out
    ours = tomllib.loads(text, parse_float=Decimal).values()
    for history, hand in zip(HandHistory.loads_all(text), ours, strict=True):
        # PokerKit halves a pot exactly where we hand out an odd chip.
        assert all(abs(a - b) <= 1 for a, b in zip(list(history)[-1].stacks, hand["finishing_stacks"], strict=True))


def test_numbers_are_the_same_every_time_and_a_tournament_stays_one():
    hands = night(4)
    exports = []
    for db in ("a.duckdb", "b.duckdb"):
        floorcall("audit", write("night.csv", log_of(hands, "pokernow")), "--db", db)
        floorcall("declare", "night.csv", "--kind", "tournament", "--db", db)
        exports.append(floorcall("export", "--format", "pokerstars", "--db", db).out)
    assert exports[0] == exports[1]
    assert exports[0].count(": Tournament #") == 4


@pytest.mark.parametrize("format", ["pokerstars", "ohh", "phh", "csv"])
def test_anonymous_exports_hold_no_name_and_no_private_card(format):
    log = SAMPLES / "clean" / LOGS["pokerstars"]
    floorcall("audit", log, "--db", "a.duckdb")
    floorcall("export", "--format", format, "--anonymous", "--out", "out", "--db", "a.duckdb")
    text = "".join(path.read_text("utf-8") for path in (Path("out").iterdir() if format == "csv" else [Path("out")]))
    assert "Player 1" in text
    assert [name for name in nets("a.duckdb") if name in text] == []
    assert "Dealt to" in log.read_text("utf-8")
    assert "Dealt" not in text
    if format == "csv":
        seats = list(csv.DictReader(Path("out/seats.csv").read_text("utf-8-sig").splitlines()))
        assert {seat["shown"] for seat in seats if seat["cards"]} == {"True"}


def test_what_a_format_cannot_hold_is_named():
    floorcall("audit", write("night.txt", log_of(night(2, limit="Pot Limit"))), "--db", "a.duckdb")
    done = floorcall("export", "--format", "phh", "--db", "a.duckdb")
    assert (done.status, done.out) == (2, "")
    assert "Left out 2 hands: this format cannot hold pot-limit hold'em." in done.err


def test_tables_are_exact_and_a_formula_stays_text():
    floorcall("audit", write("night.txt", log_of(night(1, names=("=1+1", "Ben", "Cy")))), "--db", "a.duckdb")
    for format in ("csv", "parquet"):
        assert floorcall("export", "--format", format, "--out", "tables", "--db", "a.duckdb").status == 0
    rows = csv.DictReader(Path("tables/seats.csv").read_text("utf-8-sig").splitlines())
    assert {row["player"]: row["net"] for row in rows} == {"'=1+1": "-50.00", "Ben": "-100.00", "Cy": "150.00"}
    seats = pyarrow.parquet.read_table("tables/seats.parquet").to_pylist()
    assert {seat["player"]: seat["net"] for seat in seats} == {"=1+1": -50, "Ben": -100, "Cy": 150}

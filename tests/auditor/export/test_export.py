import csv
import json
import re
import tomllib
from datetime import timedelta
from decimal import Decimal
from pathlib import Path

import pyarrow.parquet
import pytest
from pokerkit import HandHistory
from support.cli import SAMPLES, as_json, floorcall, log_of, night, write
from support.dialects import RUN_TWICE, TIE
from support.hands import START, deal, edited
from support.structured import PHH

from auditor.export.hands import HandExport
from tools import round_trip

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


def exported(log, format, *options, rules=()):
    """What the export wrote and said, and the report of its audit. The original must be blameless."""
    assert as_json("audit", write("log.txt", log), *rules, "--db", "a.duckdb")["violating"] == 0
    done = floorcall("export", "--format", format, *options, "--db", "a.duckdb")
    return done, as_json("audit", write("hands", done.out), *rules, "--db", "b.duckdb") if done.out else None


def assert_held(log, format, *options, rules=()):
    done, again = exported(log, format, *options, rules=rules)
    assert "cannot hold" not in done.err and "without" not in done.err
    assert again["clean"] == again["hands"]
    assert sorted(nets("b.duckdb").values()) == sorted(nets("a.duckdb").values())
    return done.out


def test_a_hand_that_starts_with_a_remark_is_exported():
    assert_held(f"# The final hand\n\n{PHH}", "ohh")


@pytest.mark.parametrize(("format", "field"), [("ohh", '"site_name": "PokerNow"'), ("phh", 'venue = "PokerNow"')])
def test_the_site_is_named_even_after_two_exports(format, field):
    first = assert_held(log_of(night(1), "pokernow"), "phh")
    assert 'venue = "PokerNow"' in first
    assert field in floorcall("export", "--format", format, "--db", "b.duckdb").out


def test_an_anonymous_export_names_no_private_venue():
    assert "Marta" not in assert_held(f'{PHH}\nvenue = "Marta and Tom"\n', "phh", "--anonymous")
    assert 'venue = "Marta and Tom"' in floorcall("export", "--format", "phh", "--db", "a.duckdb").out


@pytest.mark.parametrize(("stack", "ante", "blind"), [(150, 50, 100), (100, 0, 100), (60, 0, 60), (900, 100, 100)])
def test_a_short_big_blind_pays_the_tables_ante_in_phh_as_it_did(stack, ante, blind):
    first = deal(Ana=5000, Ben=5000, Cy=stack + 50, button="Ben", posts=False, number=1)
    first.post("Ana", "ante", 100).post("Cy", "small blind").post("Ana", "big blind").fold("Ben", "Cy").win("Ana")
    second = deal(first.stacks, button="Cy", posts=False, number=2, time=START + timedelta(minutes=2))
    second.post("Ben", "ante", 100).post("Ana", "small blind").post("Ben", "big blind").fold("Cy", "Ana").win("Ben")
    hand = deal(second.stacks, button="Ana", posts=False, number=3, time=START + timedelta(minutes=3))
    if ante:
        hand.post("Cy", "ante", ante)
    hand.post("Ben", "small blind").post("Cy", "big blind", blind).call("Ana").fold("Ben")
    if hand.room("Cy"):
        hand.check("Cy")
    hand.showdown().win("Ana")
    text = assert_held(log_of([first, second, hand], "pokernow"), "phh")
    last = tomllib.loads(text)["3"]
    assert last["antes"] == [0, ante, 0]
    if blind == 100:  # PokerKit lets the others call a short big blind for less
        assert list(list(HandHistory.loads_all(text))[-1])[-1].stacks == last["finishing_stacks"]


def on_the_river():
    hand = deal(Ana=5000, Ben=450).limp().flop("2c 7d 9h").check("Ana", "Ben")
    return hand.turn("Js").check("Ana", "Ben").river("3s")


@pytest.mark.parametrize(
    ("hand", "site"),
    [
        (deal(Ana=5000, Ben=300, Cy=400).all_in("Cy", "Ana").fold("Ben").showdown(), "pokerstars"),
        (deal(Ana=5000, Ben=450).raise_to("Ben", 400).raise_to("Ana", 450).call("Ben").showdown(), "pokernow"),
        (on_the_river().all_in("Ana").call("Ben").show("Ana").muck("Ben"), "pokerstars"),
    ],
    ids=["a raise that nobody can call", "a raise cut to the other stack", "an all-in hand that is mucked"],
)
def test_pokerkit_takes_what_it_would_not_play_itself(hand, site):
    text = assert_held(log_of([hand.win("Ana")], site), "phh")
    (history,) = HandHistory.loads_all(text)
    assert list(history)[-1].stacks == list(hand.stacks.values())


def test_both_missed_blinds_beside_a_dead_small_blind_are_pokerstars_text():
    hand = deal(Ana=5000, Ben=5000, Cy=5000, Di=5000, seats=(2, 3, 4, 5), posts=False).dead_small_blind()
    hand.post("Ana", "big blind").post("Cy", "missed small blind").post("Cy", "missed big blind")
    hand.raise_to("Ben", 300).fold("Cy", "Di", "Ana").win("Ben")
    assert "Cy: posts small & big blinds 150\n" in assert_held(hand.csv, "pokerstars", rules=("--rules", "pokernow"))


@pytest.mark.parametrize("format", ["pokerstars", "ohh"])
@pytest.mark.parametrize("seller", ["Ana", "Ben"])
def test_a_cash_out_is_kept(seller, format):
    hand = deal(Ana=10, Ben=10, blinds=(1, 2), sign="$").all_in("Ben", "Ana").showdown().win("Ana")
    log = edited(hand, "*** SUMMARY", f"{seller} cashed out the hand for $3.96 | Cash Out Fee $0.04\n*** SUMMARY")
    if seller == "Ana":
        unpaid = "won ($20.00) (pot not awarded as player cashed out)"
        log = edited(log, "Ana collected $20.00 from pot\n", "", "won ($20.00)", unpaid)
    assert_held(log, format, "--anonymous")
    assert Decimal("-6.04") in nets("b.duckdb").values()


def test_ohh_keeps_a_jackpot_fee_and_the_sites_own_money():
    (pot,) = json.loads(assert_held(RUN_TWICE, "ohh"))["ohh"]["pots"]
    assert (pot["amount"], pot["rake"], pot["jackpot"]) == (76, 2, 2)


@pytest.mark.parametrize(
    ("log", "format", "lost"),
    [
        (TIE, "pokerstars", "a fee, such as a jackpot's, apart from the rake"),
        (RUN_TWICE, "pokerstars", "money that the site added to the pot"),
        (deal(Ana=9, Ben=9, blinds=(1, 2), sign="$", cap=8).fold("Ben").win("Ana").text, "phh", "a cap on the betting"),
    ],
    ids=["fee", "added", "cap"],
)
def test_a_hand_that_would_be_accused_is_left_out_with_the_cause(log, format, lost):
    assert f"Left out 1 hand: this format cannot hold {lost}." in exported(log, format)[0].err


@pytest.mark.parametrize("format", ["pokerstars", "ohh", "phh"])
def test_an_insured_hand_is_written_without_its_insurance(format):
    log = edited(TIE, "*** TURN", "Hero: Pays Cashout Risk ($2)\n*** TURN", "$1 | Jackpot $0.5", "$1 | Jackpot $0")
    done, again = exported(log.replace("$9.25", "$9.5"), format)
    assert "Wrote 1 hand without money that moved outside the pot" in done.err
    assert again["clean"] == 1
    assert (nets("a.duckdb")["Hero"], nets("b.duckdb")["Hero"]) == (Decimal("-2.5"), Decimal("-0.5"))


def test_levels_are_numbered_by_each_change_and_a_fall_is_announced():
    stacks, hands = {"Ana": 5000, "Ben": 5000}, []
    for number, big in enumerate((100, 100, 50, 50, 100, 100), 1):
        button, other = ("Ana", "Ben") if number % 2 else ("Ben", "Ana")
        time = START + timedelta(minutes=number)
        hands.append(deal(stacks, blinds=(big // 2, big), button=button, number=number, time=time))
        stacks = hands[-1].fold(button).win(other).stacks
    floorcall("audit", write("night.csv", log_of(hands, "pokernow")), "--db", "a.duckdb")
    floorcall("declare", "night.csv", "--kind", "tournament", "--db", "a.duckdb")
    done = floorcall("export", "--format", "pokerstars", "--db", "a.duckdb")
    assert re.findall(r"Level (\d+)", done.out) == list("112233")
    assert "Wrote 1 hand without the note that the blinds were reset or lowered" in done.err


def test_the_round_trip_tool_counts_what_is_left_out_and_finds_what_differs(capsys, monkeypatch):
    hands = night(3)
    log = write("night.txt", log_of(hands).replace(hands[1].text, hands[1].text.replace("No Limit", "Pot Limit")))
    assert round_trip.main([log, "--format", "phh"]) == 0
    out = capsys.readouterr().out
    assert "phh: 2 of 3 hands written, 0 unannounced differences" in out
    assert "1 without the previous hand" in out

    written = HandExport.hands

    def underpaid(export, games):
        return (
            hand._replace(text=hand.text.replace("collected 250", "collected 200")) for hand in written(export, games)
        )

    monkeypatch.setattr(HandExport, "hands", underpaid)
    assert round_trip.main([log, "--format", "pokerstars"]) == 1
    out = capsys.readouterr().out
    assert (out.count("other nets: "), out.count("new pot.wrong-total: ")) == (3, 3)

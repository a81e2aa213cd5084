from datetime import UTC, datetime
from pathlib import Path

import pytest
from support.cli import as_json, floorcall, write
from support.hands import codes, edited, judged, verdict, violations
from support.winamax import CASH, FIRST, HIGH_LOW, LAST, SUMMARY

from auditor import audit
from parser.results.reading import read_claims
from parser.sites import read, split

CORPUS = Path(__file__).parents[3] / "shared" / "corpus" / "winamax"
TIE = edited(
    LAST,
    *("[Ac Kd] (High card : Ace)", "[Td 8c] (Straight Jack high)"),
    *("Ana collected 970", "Ben collected 485 from main pot\nAna collected 485", "won 1500", "won 1015"),
    *("[Ac Kd] and lost with High card : Ace", "[Td 8c] and won 485 with Straight Jack high"),
)
DEAD_SMALL_BLIND = edited(
    CASH,
    *("Dealt to", "Di posts small blind 0.50€ out of position\nDealt to"),
    *("Ana raises 2€", "Di calls 1€\nAna raises 1.50€", "folds folds", "folds folds\nDi folds"),
    *("11.65", "13.15") * 3,
)


def test_a_header_gives_the_game():
    cash, high_low, tournament = map(read, split("\n\n".join([CASH, HIGH_LOW, FIRST])))
    assert (cash.raw.site, cash.raw.key, cash.raw.number) == ("winamax", "wmx-700001-1-1772827200", "1")
    assert (cash.raw.time, cash.unit, cash.absent) == (datetime(2026, 3, 6, 20, tzinfo=UTC), "EUR", {"Di"})
    assert (high_low.variant, high_low.limit) == ("omaha-hilo", "pot-limit")
    assert (tournament.raw.tournament, tournament.buy_in) == ("4100", "€4.50+€0.50 EUR")
    assert (tournament.ante, tournament.small_blind, tournament.big_blind) == (500, 1000, 2000)


@pytest.mark.parametrize(
    ("log", "nets"),
    [
        (CASH, {"Ana": -300, "Ben": 365, "Cy folds": -100}),
        (DEAD_SMALL_BLIND, {"Ana": -300, "Ben": 515, "Cy folds": -100, "Di": -150}),
        (HIGH_LOW, {"Ana": 200, "Ben": -200}),
        (FIRST, {"Ana": 51500, "Ben": -1500, "Cy": -50000}),
        (LAST, {"Ana": 48500, "Ben": -48500}),
        (edited(LAST, "raises 990 to 1010 and is all-in", "bets 990"), {"Ana": 48500, "Ben": -48500}),
        (LAST.replace(" - ", " – "), {"Ana": 48500, "Ben": -48500}),
        (TIE, {"Ana": 0, "Ben": 0}),
    ],
    ids=["uncalled bet", "dead blind", "high-low", "rounded total", "side pot", "raise as a bet", "dashes", "tie"],
)
def test_a_legal_hand_has_no_finding(log, nets):
    assert (codes(log), judged(log).settlement.nets) == ([], nets)


@pytest.mark.parametrize(
    ("log", "changes", "code"),
    [
        (CASH, ("raises 2€ to 3€", "raises 0.50€ to 1.50€", "calls 2.50", "calls 1"), "betting.raise-too-small"),
        (CASH, ("small blind 0.50", "small blind 0.40", "calls 2.50", "calls 2.60"), "blinds.wrong-amount"),
        (CASH, ("Ben checks\nAna checks", "Ana checks\nBen checks"), "betting.out-of-turn"),
        (CASH, ("11.65", "6.65") * 3, "pot.wrong-total"),
        (CASH, (*("11.65", "11") * 3, "0.35", "1"), "pot.wrong-rake"),
        (FIRST, ("Ana collected", "Cy collected"), "pot.wrong-winner"),
        (FIRST, ("1.02k", "1.10k"), "pot.summary-differs"),
        (FIRST, ("(Full of 9 and 3)", "(Full of 3 and 9)"), "cards.misdescribed"),
        (HIGH_LOW, ("(High card : 7)", "(High card : 6)"), "cards.misdescribed"),
        (TIE, ("Ben collected 485", "Ben collected 470", "Ana collected 485", "Ana collected 500"), "pot.wrong-split"),
    ],
)
def test_a_planted_fault_is_caught(log, changes, code):
    assert code in violations(edited(log, *changes))


@pytest.mark.parametrize(
    ("log", "code"),
    [
        (FIRST.partition("Ana raises")[0], "log.cut-off"),
        (CASH.partition("Seat 2: Ben (small")[0], "log.cut-off"),
        (edited(CASH, "Total pot", "Pot total"), "log.unknown-line"),
        (edited(CASH, "Ben posts", "Ana raises 1€ to 2€\nBen posts"), "log.unknown-line"),
        (edited(CASH, "Holdem", "Razz"), "log.unsupported-game"),
    ],
    ids=["after the blinds", "in the summary", "unread total", "raise among the blinds", "a game never seen"],
)
def test_a_hand_that_is_not_fully_read_is_unverified(log, code):
    assert (verdict(log), codes(log)) == ("unverified", [code])


@pytest.mark.parametrize(
    ("won", "prize"),
    [("You won 13.50€", 1350), ("You won 9€ + Bounty 2.25€", 1125), ("You won Ticket 5€", None), ("", 0)],
)
def test_a_summary_gives_its_owners_result(won, prize):
    (claim,) = read_claims(edited(SUMMARY, "You won 13.50€", won))
    assert (claim.tournament, claim.buy_in, claim.players, claim.unit) == ("4100", (450, 50), 3, "EUR")
    assert [(row.player, row.place, row.prize) for row in claim.rows] == [("Ana", 1, prize)]


def test_the_report_has_a_tournaments_places_and_a_cash_games_nets(here):
    write("night/coupe.txt", f"{FIRST}\n\n{LAST}")
    write("night/coupe_summary.txt", SUMMARY)
    write("night/cash.txt", CASH)
    report = floorcall("report", "night")
    assert report.out.startswith("CLEAN")
    for line in ("1st Ana", "€13.50", "2nd Ben", "3rd Cy", "Ana: -€3"):
        assert line in report.out


def test_a_summary_is_held_to_the_hands(here):
    files = write("coupe.txt", f"{FIRST}\n\n{LAST}"), write("summary.txt", edited(SUMMARY, "1st", "2nd"))
    assert "tournament.wrong-place" in floorcall("audit", *files).out


@pytest.mark.parametrize(("stack", "code"), [(1515, "stacks.unexplained"), (1052, "stacks.mismatch")])
def test_only_a_round_gain_may_be_a_rebuy(here, stack, code):
    later = edited(LAST, "(1015)", f"({stack})", " to 1010 and is all-in", " to 1010")
    report = audit(write("coupe.txt", f"{FIRST}\n\n{later}"), db=here / "db.duckdb")
    assert [finding.code for finding in report.findings] == [code]


@pytest.mark.skipif(not CORPUS.exists(), reason="the shared logs are absent")
def test_no_real_hand_is_accused(tmp_path):
    report = audit(CORPUS, db=tmp_path / "db.duckdb", jobs=1)
    assert (report.clean, report.unverified, report.violating) == (159, 2, 0)


def test_a_move_to_a_table_in_play_is_a_gap_and_no_late_start(here):
    moved = edited(LAST, "#900001-2-", "#900002-5-", "(4100)#0", "(4100)#1")
    findings = as_json("audit", write("moved.txt", f"{FIRST}\n\n{moved}"))["findings"]
    assert [each["code"] for each in findings if each["code"].startswith("log.")] == ["log.gap"]
    alone = as_json("audit", write("alone.txt", moved), "--db", "alone.duckdb")["findings"]
    assert [each["code"] for each in alone] == ["log.begins-late"]


@pytest.mark.parametrize("log", [CASH, f"{FIRST}\n\n{LAST}"], ids=["cash", "tournament"])
def test_play_money_is_not_taken_for_real_money_or_for_silence(here, log):
    floorcall("audit", write("play.txt", log.replace("real money", "play money").replace("€", "")))
    (question,) = [each for each in as_json("questions")["questions"] if each["kind"] == "terms"]
    assert "in play money" in question["evidence"][0]
    assert question["suggestion"].startswith("No money")


def test_a_known_place_is_not_lost_among_unknown_ones(here):
    others = [f"P{number}" for number in range(1, 7)]
    seats = "".join(f"Seat {number}: {name} (500)\n" for number, name in enumerate(others, 4))
    antes = "".join(f"{name} posts ante 5\n" for name in others)
    folds = "".join(f"{name} folds\n" for name in others)
    log = edited(
        FIRST, "*** ANTE/BLINDS ***\n", f"{seats}*** ANTE/BLINDS ***\n{antes}", "Ana raises", f"{folds}Ana raises"
    )
    log = log.replace("3-max", "9-max").replace("1015", "1045").replace("1.02k", "1045")
    summary = edited(SUMMARY, "Ana", "Cy", "players : 3", "players : 9", "1st", "9th", "You won 13.50€\n", "")
    lines = floorcall("report", write("early.txt", log), write("summary.txt", summary)).out.splitlines()
    assert lines[lines.index("Places unknown: Ana, Ben, P1, P2, P3, P4, P5, P6") + 1].startswith("9th Cy")

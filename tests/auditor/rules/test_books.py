"""Holds the manual's table of the rule books to what the product does under each book's profile."""

from datetime import timedelta

import pytest
from support import cases, game_cases, games, hands, result_cases
from support.game_cases import cash, two_tables
from support.games import Night

from auditor.checks.findings import catalogue
from auditor.live.answer import judge
from auditor.live.procedures.blinds import Positions, blinds_now
from auditor.live.procedures.chip_race import chip_race
from auditor.live.procedures.late_stack import late_stack
from auditor.live.procedures.moving import Table, balance, break_table
from auditor.live.procedures.penalties import penalty_advice
from auditor.live.procedures.seat_draw import seat_draw
from auditor.live.rulings import house_rule, rule_texts
from auditor.rules.citing import books
from auditor.rules.late_entry import terms_of_entry
from auditor.rules.loading import site_rules


def claims(kind):
    return sorted({(book, code) for book, rules in books().items() for rule in rules for code in getattr(rule, kind)})


def test_every_rule_is_accounted_for():
    assert list(books()) == ["lvpl", "home-game", "badger", "classic", "ppt"]
    assert [rule for rules in books().values() for rule in rules if not (rule.logs or rule.live or rule.people)] == []
    assert {code for _, code in claims("logs")} <= catalogue().keys()
    assert {code for _, code in claims("live")} <= rule_texts().keys()
    assert {code for _, code in claims("also")} <= catalogue().keys() | rule_texts().keys()


def test_no_number_of_the_numbered_book_is_missed():
    places = " ".join(rule.at for rule in books()["lvpl"]).replace(",", "").split()
    assert sorted(int(place) for place in places if place.isdigit()) == list(range(1, 45))


def test_a_books_own_wording_is_one_that_gets_used():
    worded = {(book, code) for code, entry in rule_texts().items() for book in entry.get("book", {}) if book in books()}
    assert worded <= set(claims("live"))


# ---- Judged from logs


def at_badger():
    return Night(stack=10000, blinds=(200, 400))


def badger_level(minutes, then=(300, 600)):
    return at_badger().play(minutes).raise_blinds(*then).play().now


def badger_newcomer(seat, stack=9600, **positions):
    return at_badger().play().buy_in("Ed", seat, stack).play(**positions).now


def limit_cash():
    return cash(stack=10, blinds=(0.15, 0.25), options={"limit": "Limit", "sign": "$"})


def cash_level(minutes):
    return limit_cash().play(2).wait(minutes - 2).raise_blinds(0.25, 0.5).play(2).now


# A fault and a near miss, where the usual ones do not fit the book's games, stacks or levels.
OWN_LOGS = {
    ("badger", "blinds.newcomer-too-soon"): (
        badger_newcomer(4, button="Ben", small="Ed", big="Cy"),
        badger_newcomer(6),
    ),
    ("badger", "tournament.late-entry"): (badger_newcomer(6, 10000), badger_newcomer(6)),
    ("badger", "tournament.level-early"): (badger_level(15), badger_level(20)),
    ("badger", "tournament.level-late"): (badger_level(25), badger_level(20)),
    ("badger", "tournament.starting-stack"): (Night().play(2).now, at_badger().play(2).now),
    ("badger", "tournament.wrong-level"): (badger_level(20, (400, 800)), badger_level(20)),
    ("classic", "betting.game-not-allowed"): (Night(options={"game": "Omaha"}).play().stars, Night().play().stars),
    ("home-game", "tournament.level-early"): (cash_level(90), cash_level(120)),
    ("home-game", "tournament.level-late"): (limit_cash().play(130).now, cash_level(120)),
    ("ppt", "tournament.unbalanced"): (two_tables(5, 3), two_tables(4, 3)),
}


def violations(log, book, code):
    """The citation of each violation with this code."""
    if code in cases.CASES:
        found = [finding for hand in hands.findings_in_each_hand(log, book) for finding in hand]
    else:
        found = games.findings(log, book)
    return [finding.citation for finding in found if (finding.code, finding.severity) == (code, "violation")]


@pytest.mark.parametrize(("book", "code"), claims("logs"))
def test_a_log_raises_the_finding_under_the_book(book, code, request):
    if stated := [case for case in result_cases.RESULT_CASES if case.code == code]:
        request.getfixturevalue("here")
        found = result_cases.audited(stated[0].log, stated[0].fault, rules=book).json["findings"]
        citations = [finding["citation"] for finding in found if finding["code"] == code]
    else:
        usual = [cases.CASES[code]] if code in cases.CASES else [c[2:] for c in game_cases.CASES if c.code == code]
        fault, near_miss, *_ = OWN_LOGS.get((book, code), usual[0])
        citations = violations(fault, book, code)
        assert fault == near_miss or violations(near_miss, book, code) == []
    assert citations
    assert all(citation.startswith(book) for citation in citations)


# ---- Answered live

DEAL = "Blinds 100 200; Ana 9000; Ben 9000; Cy 9000; "
FLOP = DEAL + "Everyone calls; Flop Ah 10d 7c; "
TURN = FLOP + "Everyone checks; Turn 2s; "

HANDS = {
    "short-raise": FLOP + "Ana bets 600; Ben pushes 1000",
    "oversized-chip": FLOP + "Ana bets 300; Ben pushes a 1000 chip",
    "several-chips": FLOP + "Ana bets 600; Ben pushes 500 500",
    "string-bet": FLOP + "Ana bets 600; Ben pushes 600 then 1500",
    "binding-words": FLOP + "Ana bets 600; Ben says call, pushes 2000",
    "wrong-size": FLOP + "Ana bets 600; Ben raises to 900",
    "not-reopened": FLOP.replace("Ben 9000", "Ben 1000") + "Ana bets 600; Ben all in; Cy calls; Ana raises to 3000",
    "capped": "Game limit; " + DEAL + "Cy raises; Ana raises; Ben raises; Cy raises",
    "straddle": DEAL + "Cy straddles",
    "pot-bet": "Game pot limit; " + DEAL + "Cy says pot",
    "out-of-turn": FLOP + "Ben bets 500; Ana checks",
    "exposed-card": DEAL + "Dealer exposes Ana's first card",
    "replaced-card": DEAL + "Dealer exposes Cy's second card",
    "misdeal": DEAL + "Dealer gives Ana 3 cards",
    "shown-hand": FLOP + "Ana shows As Ad",
    "mucked-hand": DEAL + "Cy all in; Ana calls; Ben folds; Cy mucks",
    "early-board": DEAL + "Cy calls; Flop Ah 10d 7c",
    "early-turn": FLOP + "Ana bets 600; Turn 2s",
    "missed-burn": FLOP + "Dealer misses the burn",
    "extra-board-card": DEAL + "Everyone calls; Flop Ah 10d 7c 2s",
    "clock": FLOP + "Ana bets 600; Ana calls the clock on Ben",
    "absent-player": DEAL + "Cy is away",
    "touched-deck": FLOP + "Ben touches the deck",
    "card-off-table": DEAL + "Dealer deals Cy's second card off the table",
    "dropped-card": FLOP + "Ana drops a card",
}

SHORT_TABLE = Table(9, frozenset({5, 7, 8}), last_small=2, last_big=3)
PROCEDURES = {
    "button": lambda rules: blinds_now({1: "Ana", 2: "Ben", 4: "Di"}, Positions(1, 2, 3), rules),
    "heads-up": lambda rules: blinds_now({1: "Ana", 2: "Ben"}, Positions(1, 2, 3), rules),
    "seat-draw": lambda rules: seat_draw(["Ana", "Ben", "Cy"], 9, "seed", rules),
    "balancing": lambda rules: balance(9, SHORT_TABLE, rules),
    "breaking": lambda rules: break_table(["Ana", "Ben"], [SHORT_TABLE], "seed", rules),
    "chip-race": lambda rules: chip_race({"Ana": 3, "Ben": 2}, 25, 100, "seed", rules),
    "late-stack": lambda rules: late_stack(terms_of_entry(rules, 1, timedelta()), rules, stack=900000),
    "penalty": lambda rules: penalty_advice("Ana", "abuse", [], rules),
    "gambling": lambda rules: penalty_advice("Ana", "gambling", [], rules),
}


@pytest.mark.parametrize(("book", "code"), [claim for claim in claims("live") if claim[1] not in PROCEDURES])
def test_a_live_case_gets_the_ruling_under_the_book(book, code):
    answer = judge(HANDS[code].replace(";", "\n"), site_rules(book), "hand")
    sources = [ruling.source for ruling in answer.rulings if ruling.code == code]
    assert sources
    assert all(source.startswith(book) for source in sources)


@pytest.mark.parametrize(("book", "code"), [claim for claim in claims("live") if claim[1] in PROCEDURES])
def test_a_procedure_gives_the_books_rule(book, code):
    rules = site_rules(book)
    rule = PROCEDURES[code](rules).rule
    assert rule == house_rule(rules, code)
    assert rule.source.startswith(book)


@pytest.mark.parametrize("book", books())
def test_a_procedure_that_a_book_lacks_is_never_called_its_rule(book):
    for code in PROCEDURES.keys() - {"gambling"} - {code for name, code in claims("live") if name == book}:
        source = PROCEDURES[code](site_rules(book)).rule.source
        assert source == "common practice" or (source.startswith("TDA 2024") and source.endswith(f"{book} is silent"))

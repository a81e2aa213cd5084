"""The questions about a hand, tapped with no browser."""

import random
from datetime import date, datetime
from zoneinfo import ZoneInfo

import pytest

from auditor.league.journal import KeptRuling
from auditor.live.answer import MistypedHandError, judge
from auditor.live.passing_on import Case, Words
from auditor.rules.loading import load_rules
from dashboard.live import pots, ruling
from dashboard.live.brief import in_brief
from dashboard.live.buttons import amounts_starting
from dashboard.live.notation import NAME_SPACE, name_word
from dashboard.live.questions import QUESTIONS
from dashboard.live.taps import Taps, UnansweredError
from dashboard.night.kept import reminder

ASK = {question.name: question.ask for question in QUESTIONS["This hand"]}
PLAYERS = ["Ana", "Ben", "Cy", "Di"]
BY_MOVES = "Some bet, then folded or bet on|100/200|On the flop"
BEST = "Ana|1,000|Ben|3,400|Cy|8,000|Who wins?|Just tap the best hand"
SLIP = "Exposed a card in the deal|6"


@pytest.fixture
def tapping(monkeypatch):
    """Gives the answer on the screen after some taps, and what the page asks for next."""
    shown = []
    monkeypatch.setattr(ruling, "_draw", lambda taps, text, answer, brief: shown.append(" ".join(brief)))
    monkeypatch.setattr(pots, "show_answer", lambda headline, detail, _: shown.append(" ".join([headline, *detail])))

    def run(question, tapped, house="tda", players=PLAYERS):
        shown.clear()
        try:
            ASK[question](Taps(tapped, load_rules(house), lambda: players))
        except UnansweredError as wanted:
            return "".join(shown).replace(NAME_SPACE, " "), wanted
        return "".join(shown).replace(NAME_SPACE, " "), None

    return run


@pytest.mark.parametrize(
    ("question", "tapped", "house", "said"),
    [
        ("raise", "100/200|Ana|Raises|600|Ben|All-in|1,000|Cy|Calls|May Ana raise?", "tda", "raise to at least 1,400"),
        ("raise", "100/200|Ana|Wants to raise|On the river", "tda", "Yes: Ana may bet at least 200."),
        ("raise", "100/200|Ana|Folds|Ben|Wants to raise", "tda", "Yes: Ben may raise to at least 400."),
        ("raise", "Other|0.25|0.50|Ana|Raises|1.50|Ben|Wants to raise", "tda", "raise to at least 2.50"),
        *(
            (
                "call",
                "100/200|Ana|Checks|Ben|Bets|600|Cy|Other chips or words in doubt"
                "|Pushed chips in silence|500|500|That is all",
                house,
                said,
            )
            for house, said in (("tda", "counts as a call of 600"), ("home-game", "counts as a raise to 1,200"))
        ),
        ("pots", "Ana|1,000|Ben|3,000|Someone called|Cy|Add earlier bets|500", "tda", "Main pot, 3,500 (Ana, Ben, Cy)"),
        (
            "pots",
            "Some bet, then folded or bet on|100/200|On the turn|Ana|All-in|500|Ben|Raises|1,000|Cy|Calls|Di|Calls"
            "|River|Ben|Bets|2,000|Cy|Calls|Di|Folds|Make the pots",
            "tda",
            "Main pot, 2,000 (Ana, Ben, Cy). First side pot, 5,500 (Ben, Cy).",
        ),
        ("turn", "100/200|On the flop|Ana|Ben|That is all|Ben|Bets|600|Ana|Bets|400", "tda", "Ben is free to act"),
        ("turn", "100/200|On the flop|Ana|Ben|That is all|Ben|Bets|600|Ana|Checks", "lvpl", "The floor decides"),
        ("dealer", f"{SLIP}|Button|Second|No", "tda", "is the first burn"),
        (
            "dealer",
            f"{SLIP}|Player 4|Another game|Pot limit Omaha|Fourth|No",
            "tda",
            "Player 4's fourth card, number 22",
        ),
        ("dealer", "Exposed a card in the deal|2|Small blind|Second|No", "tda", "second card, number 4"),
        ("dealer", "Started at the wrong seat|2|Small blind|No", "tda", "It is a misdeal"),
        ("dealer", "Started at the wrong seat|6|Big blind|No", "tda", "It is a misdeal"),
        ("call", "100/200|Ana|Raises|600|Ben|Pushed one chip in silence|1,000", "tda", "counts as a call of 600"),
        ("clock", "Someone calls the clock|Seat 2", "tda", "Seat 2 has 25 seconds"),
        ("dealer", f"{SLIP}|Big blind|First|Yes|100/200|Calls|Calls|Had not acted", "tda", "it is no misdeal"),
        ("pots", f"{BEST}|Ana|Cy", "tda", "Ana wins 3,000 and Cy wins 4,800."),
        ("pots", f"{BEST}|Ben", "tda", "(Ben, Cy): Ben wins 4,800. Cy takes back 4,600"),
        ("dealer", "Dealt an extra hand", "tda", "It is a misdeal"),
        (
            "dealer",
            "Dealt an extra hand|Someone had already acted|6|100/200|Calls|Folds|Had not acted",
            "tda",
            "it is no misdeal",
        ),
        ("dealer", "Did not burn|Flop|Nobody", "tda", "Mix the three cards"),
        ("dealer", "Dealt the board too early|River|Seat 2", "tda", "The river came while Seat 2 had yet to act"),
        ("dealer", "Dealt the board too early|Flop|Seat 2", "tda", "The flop came while Seat 2 had yet to act"),
        ("dealer", "The same card twice|Ah", "tda", "The hand is void"),
        ("cards", "Touched the deck|Di", "lvpl", "Di sits out one hand"),
        ("clock", "Someone calls the clock|Ben", "lvpl", "60 seconds and a count of 10"),
    ],
)
def test_taps_get_the_houses_ruling(tapping, question, tapped, house, said):
    assert said in tapping(question, tapped.split("|"), house)[0]


@pytest.mark.parametrize("question", ["raise", "call", "turn", "dealer", "clock", "cards"])
def test_any_taps_lead_to_an_answer_that_asks_for_no_typing(tapping, question):
    chance = random.Random(1)
    for _ in range(12):
        tapped, house = [], chance.choice(["tda", "lvpl", "home-game"])
        said, wanted = tapping(question, tapped, house)
        while wanted and not said and (wanted.labels or wanted.kind == "amount"):
            tapped.append(chance.choice([*wanted.labels[:4], *wanted.labels[-1:]] or ["70,000"]))
            try:
                said, wanted = tapping(question, tapped, house)
            except MistypedHandError as error:
                pytest.fail(f"{tapped}: {error.cause}")
        assert said or "round is over" in wanted.prompt
        assert "type " not in said
        assert 'add "' not in said


@pytest.mark.parametrize(
    ("hand", "sources"),
    [
        ("Blinds 100/200, Ana bets 600, Ben shoves 900, Cy calls: may Ana raise?", ["rule 47"]),
        ("Blinds 100/200, on the turn, Ana bets 600: may Ben raise?", ["rule 43"]),
        ("PLO, blinds 1/2, on the turn, the pot is 20, Ana bets 6: may Ben raise?", ["rule 43", "rule 54"]),
        ("Ana shoves 100, Ben shoves 300, Cy shoves 300", ["rule 21"]),
        ("Ana shoves 100, Ben calls", []),
    ],
)
def test_an_answer_with_no_fault_in_it_still_quotes_its_rule(hand, sources):
    cited = judge(hand, load_rules("tda"), "The hand").words.cited
    assert [each.partition(":")[0] for each in cited] == [f"Rule (TDA 2024 {source})" for source in sources]


def test_two_rulings_that_end_alike_each_keep_their_end():
    rulings = ["Ana pushed one chip. It is a call of 600.", "Ben pushed one chip. It is a call of 600."]
    assert in_brief([*rulings, "It is a call of 600."]) == rulings


@pytest.mark.parametrize(
    ("question", "tapped", "offered"),
    [
        (
            "raise",
            "100/200|Ana|Bets|600|Ben|All-in|1,000|Cy|Calls|May Ana raise?",
            ["After the flop", "Before the flop"],
        ),
        ("dealer", f"{SLIP}|Player 4|First|Yes|100/200", ["Calls", "Raises", "All-in", "Folds", "Had not acted"]),
        (
            "dealer",
            "Exposed a card in the deal|2|Big blind|Second|Yes|100/200|Calls",
            ["Checks", "Raises", "All-in", "Folds", "Had not acted"],
        ),
        # Di's early raise has not yet reopened the betting to Cy.
        ("turn", "100/200|On the river|Ana|Cy|Ben|Di|That is all|Cy|Bets|200|Ana|Folds|Di|Raises|1,400", ["Ben"]),
        ("turn", "100/200|On the turn|Ana|Ben|Cy|That is all|Ben|Bets|400|Cy|Raises|800|The hand is dead", ["Ben"]),
        (
            "pots",
            f"{BY_MOVES}|Ana|All-in|500|Ben|Calls|Cy|Raises|1,000|Ben|Calls|Turn",
            ["Make the pots", "Ben", "Cy"],
        ),
    ],
)
def test_only_what_can_happen_next_is_offered(tapping, question, tapped, offered):
    assert tapping(question, tapped.split("|"))[1].labels == offered


def test_an_address_with_a_tap_that_was_never_offered_asks_again_from_there(tapping):
    for amount in ("lots", "-5", "0", "1e99"):
        said, wanted = tapping("raise", ["100/200", "Ana", "Bets", amount, "Ben"])
        assert (said, wanted.kind) == ("", "amount")


def test_any_name_can_be_tapped(tapping):
    shown = [name_word(name).replace(NAME_SPACE, " ") for name in ("Mary Ann", "Jo-Jo O'Neil", "Pot", "7up", "🂡")]
    assert shown == ["Mary Ann", "Jo-Jo O'Neil", "Player Pot", "Player 7up", "Player"]
    said, _ = tapping("raise", ["100/200", "Seat 1", "Bets", "600", "Seat 2", "All-in", "900", "May Seat 1 raise?"])
    assert said.startswith("No, Seat 1 may only")
    said, _ = tapping("pots", ["Jo B", "100", "jo.b", "200"], players=["Jo B", "jo.b"])
    assert "Pot, 200 (Jo B, jo b 2)" in said


def test_a_kept_ruling_has_its_hand_and_the_time_if_it_was_kept_that_night():
    case = Case(text="Blinds 100/200\n\nAna bets 600", book="tda")
    for day, when in ((7, "21:30 · "), (9, "")):
        made_at = datetime(2025, 2, day, 20, 30)
        kept = KeptRuling(night=date(2025, 2, 7), words=Words(headline="No."), case=case, made_at=made_at)
        assert reminder(kept, ZoneInfo("Europe/Paris")) == f"{when}Blinds 100/200 · Ana bets 600"


def test_the_keypad_offers_the_noughts():
    assert amounts_starting("34")[:4] == ["34", "340", "3,400", "34,000"]
    assert amounts_starting(".5") == ["0.50"]
    assert amounts_starting("0") == amounts_starting(".") == []

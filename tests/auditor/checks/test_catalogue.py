import pytest
from support.cards import cards_named
from support.cases import CASES as HAND_CASES
from support.cases import CODES
from support.game_cases import CASES
from support.hands import findings_in_each_hand
from support.result_cases import RESULT_CASES

from auditor.checks.findings import catalogue
from auditor.rules.explaining import choices, meanings


def test_every_code_has_a_case_and_a_near_miss():
    assert CODES | {case.code for case in (*CASES, *RESULT_CASES)} == catalogue().keys()


@pytest.mark.parametrize("code", catalogue())
def test_an_entry_is_whole_and_names_only_real_settings(code):
    entry = catalogue()[code]
    assert entry.title
    assert entry.rule.endswith((".", '"'))
    assert entry.example
    assert entry.severity in ("violation", "warning", "note")
    assert set(entry.settings) <= meanings().keys()
    assert not entry.stance or choices(entry.stance) == ["allow", "note", "warn", "forbid"]


@pytest.mark.parametrize("code", catalogue())
def test_a_warning_says_what_to_do_and_what_was_not_checked(code):
    entry = catalogue()[code]
    assert entry.advice or entry.severity != "warning"
    assert entry.unchecked or not entry.unverifies


@pytest.mark.parametrize("code", HAND_CASES)
def test_a_message_that_may_be_public_lists_every_hole_card_that_it_names(code):
    case = HAND_CASES[code]
    (finding,) = (each for hand in findings_in_each_hand(case.faulty, "tda", **case.settings or {}) for each in hand)
    named = cards_named(finding.message)
    log = getattr(case.faulty, "text", case.faulty)
    board = " ".join(line for line in log.splitlines() if line.startswith(("***", "Board")))
    assert all(card in board or card in (finding.cards or ()) for card in named) or not finding.is_public(
        finding.cards or ()
    )


def test_every_stance_decides_some_finding():
    stances = {setting for setting in meanings() if "forbid" in choices(setting)}
    assert stances == {entry.stance for entry in catalogue().values()} - {""}

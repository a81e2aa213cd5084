import pytest
from support.cases import CODES
from support.game_cases import CASES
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


def test_every_stance_decides_some_finding():
    stances = {setting for setting in meanings() if "forbid" in choices(setting)}
    assert stances == {entry.stance for entry in catalogue().values()} - {""}

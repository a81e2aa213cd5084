import pytest
from support.cases import CASES
from support.hands import findings_in_each_hand


def codes_in(log, settings):
    return [finding.code for hand in findings_in_each_hand(log, "tda", **settings or {}) for finding in hand]


@pytest.mark.parametrize("code", CASES)
def test_one_fault_gives_one_finding(code):
    assert codes_in(CASES[code].faulty, CASES[code].settings) == [code]


@pytest.mark.parametrize("code", CASES)
def test_the_near_miss_gives_none(code):
    case = CASES[code]
    assert codes_in(case.near_miss, case.near_miss_settings or case.settings) == []

import pytest
from support.game_cases import CASES
from support.games import codes

each_case = pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case.code}: {case.story}")


@each_case
def test_one_fault_is_one_finding(case):
    assert codes(case.fault, case.rules, **case.settings) == [*case.also, case.code]


@each_case
def test_its_near_miss_is_none(case):
    assert codes(case.near_miss, case.rules, **case.settings) == list(case.near_codes)

import pytest
from support.edges import EDGES
from support.hands import findings_in_each_hand


@pytest.mark.parametrize("name", EDGES)
def test_each_side_of_a_threshold(name):
    log, codes, rules, settings = EDGES[name]
    assert [finding.code for hand in findings_in_each_hand(log, rules, **settings) for finding in hand] == codes

"""The fixed-limit raise after an all-in of half a bet or more."""

import pytest
from support.hands import deal, findings


@pytest.mark.parametrize(
    ("rules", "total", "severities"),
    [
        (None, 200, []),
        (None, 270, ["warning"]),
        (None, 180, ["violation"]),
        (None, 300, ["violation"]),
        ("tda", 270, []),
        ("tda", 200, ["violation"]),
    ],
)
def test_pokerstars_completes_it_and_the_tda_adds_a_full_bet(rules, total, severities):
    hand = deal(Ana=5000, Ben=270, Cy=5000, limit="Limit").limp().flop()
    hand.bet("Ana", 100).all_in("Ben").call("Cy").raise_to("Ana", total).call("Cy").showdown().win("Ana")
    assert [finding.severity for finding in findings(hand, rules)] == severities

from decimal import Decimal

import pytest

from auditor import FloorcallError
from auditor.league.user_input import read_adjustment, read_money, read_numbers, read_terms


def test_amounts_are_read_as_people_type_them():
    assert [read_money(text, "Amount") for text in (" 25", ".5", "$.05", "$1,000")] == [25_00, 50, 5, 1000_00]
    assert read_adjustment("-2.50", " ", "-1.5") == {"chips": -2_50, "money": 0, "points": Decimal("-1.5")}


@pytest.mark.parametrize("text", ["0.005", "-1", "1e9", "ten", "1.000", ""])
def test_what_is_not_an_amount_is_refused_rather_than_rounded(text):
    with pytest.raises(FloorcallError):
        read_money(text, "Amount")


def test_a_list_of_figures_is_never_cut_at_a_thousands_comma():
    assert read_numbers("50 % / 30,19.5%, .5", "Payouts") == [50, 30, Decimal("19.5"), Decimal("0.5")]
    with pytest.raises(FloorcallError, match="1,000"):
        read_numbers("1,000 / 500", "Payouts")


def test_a_chip_can_be_worth_less_than_a_cent():
    assert read_terms({"chip_value": "0.005"}) == {"chip_value": Decimal("0.005")}
    assert read_terms({"chip_value": "1.125"}) == {"chip_value": Decimal("1.125")}


def test_an_amount_that_reads_in_two_ways_is_refused_by_name():
    with pytest.raises(FloorcallError, match=r'Buy-in: "1\.500" could be thousands or decimals'):
        read_terms({"buy_in": "1.500"})

from decimal import Decimal

import pytest

from auditor import FloorcallError
from auditor.league.user_input import read_adjustment, read_money, read_numbers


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

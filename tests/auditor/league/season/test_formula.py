import re
from decimal import Decimal

import pytest

from auditor.league.formula import read_formula

VALUES = {"place": Decimal(3), "players": Decimal(9)}


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("2 + 3 * 4", 14),
        ("(2 + 3) * 4", 20),
        ("10 - 3 - 2", 5),
        ("24 / 4 / 2", 3),
        ("2 ^ 3 ^ 2", 512),
        ("-2 ** 2", -4),
        ("2 ^ -1", "0.5"),
        ("2 * 3 ^ 2", 18),
        ("7 // 2", 3),
        ("-7 // 2", -4),
        ("-7 % 3", 2),
        ("1 + 1 = 2", 1),
        ("1 or 0 and 0", 1),
        ("not 1 > 2", 1),
        ("not 0 and 0", 0),
        ("Place != 3", 0),
        ("round(2.5)", 3),
        ("round(1.25, 1)", "1.3"),
        ("2 / 3", "0.67"),
        ("0.1 + 0.2 == 0.3", 1),
        ("min(4, place, 5) + max(1, 2) + abs(-1)", 6),
        ("floor(2.7) + ceil(2.1)", 5),
        ("SQRT(players)", 3),
        ("log10(1000) + ln(1)", 3),
        ("if(place = 3, 7, 1 / 0)", 7),
        ("place\n  + .5", "3.5"),
        ("place <= players * (1 / 3)", 1),
        ("floor(1 / 3 * 3)", 1),
        ("ceil(2 / 3 * 9)", 6),
        ("round(1 / 3 * 1.5)", 1),
    ],
)
def test_arithmetic(text, value):
    assert read_formula(text)(VALUES) == Decimal(value)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("plase + 1", 'Did you mean "place"?'),
        ("sqr(4)", 'Did you mean "sqrt"?'),
        ("(1 + 2", "ends too soon"),
        ("1 + * 2", 'at "* 2"'),
        ("2 place", 'at "place"'),
        ("1 < place < 3", 'at "< 3"'),
        ("if(1, 2)", "if takes 3 in its brackets, not 2"),
        ("round(1, 2, 3)", "round takes 1 to 2"),
        ("1" * 501, "at most 500"),
        ("-" * 400 + "1", "too many parts"),
        ("abs(" * 90 + "1" + ")" * 90, "too many"),
    ],
)
def test_mistakes(text, cause):
    with pytest.raises(ValueError, match=re.escape(cause)):
        read_formula(text)


@pytest.mark.parametrize(
    "text", ["__import__('os')", "eval(1)", "open(1)", "place.real", "[1][0]", "lambda: 1", "1; 2", "__builtins__"]
)
def test_python_is_not_a_formula(text):
    with pytest.raises(ValueError, match="the formula"):
        read_formula(text)


@pytest.mark.parametrize(
    "text", ["9 ^ 9 ^ 9 ^ 9", "9" * 400, "round(1, 10 ^ 20)", "1 / 0", "1 % 0", "sqrt(-1)", "ln(0)", "0 ^ -1"]
)
def test_a_number_that_runs_away_or_does_not_exist_is_an_error(text):
    with pytest.raises(ArithmeticError):
        read_formula(text)(VALUES)

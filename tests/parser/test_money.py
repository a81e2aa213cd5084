from datetime import UTC, datetime

import pytest

from parser.errors import BadValueError
from parser.money import LOGGED, UNKNOWN, Notation, read_amount
from parser.results.cells import read_time


@pytest.mark.parametrize(
    ("text", "amount"),
    [
        ("25", 2500),
        (".50", 50),
        ("$1,000", 100000),
        ("1,000.00", 100000),
        ("12,50 €", 1250),
        ("1.234,50", 123450),
        ("1 234.5", 123450),
        ("CHF 1'234.-", 123400),
        ("₹1,23,456", 12345600),
        ("$5 .25", 525),
        ("-$5", -500),
        ("(20)", -2000),
    ],
)
def test_an_amount_however_it_is_written(text, amount):
    assert read_amount(text, signed=True) == amount


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1.500", "could be thousands or decimals"),
        ("0.125", "has more than two decimals"),
        ("-5", "is below zero"),
        ("1" + "0" * 13, "is too large"),
        *((text, "is not a number") for text in ("", "-", ".", "1,2,3", "1e3", "nan", "1_000", "5 5", "--5", "5$5")),
    ],
)
def test_a_doubtful_amount_is_refused_with_its_cause(text, cause):
    with pytest.raises(BadValueError) as refusal:
        read_amount(text)
    assert refusal.value.cause == cause


def test_the_source_settles_what_a_mark_means():
    assert read_amount("1.500", LOGGED) == 150000
    assert read_amount("1.500", Notation.shown_by(["1.500", "2,50"], otherwise=UNKNOWN)) == 150000
    assert read_amount("1.500", Notation.shown_by(["1.500", "2.50"], otherwise=LOGGED)) == 150
    assert read_amount("1,500", Notation.shown_by(["1,500", "2,50"], otherwise=LOGGED)) == 150
    assert Notation.shown_by(["2,50", "2.50"], otherwise=LOGGED) == UNKNOWN


@pytest.mark.parametrize(
    "cell", ["2025-03-04T21:30:00+01:00", "04.03.2025 20:30", "March 4, 2025 8:30 PM", "2025/03/04 20:30 UTC"]
)
def test_a_time_however_it_is_written(cell):
    assert read_time(cell, day_first=True) == datetime(2025, 3, 4, 20, 30, tzinfo=UTC)


@pytest.mark.parametrize("cell", ["20:30", "March 2025", "14", "2025-03-04 20:30 IST", "2025-14-03", "soon"])
def test_a_time_is_not_guessed(cell):
    with pytest.raises(BadValueError, match="is not a time"):
        read_time(cell, day_first=None)

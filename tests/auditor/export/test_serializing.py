import json
from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal

import pytest

from auditor.export.serializing import to_csv, to_json


def test_json_keeps_every_digit_and_every_letter():
    value = {'a "b"\n': [Decimal("9999999999999999.99"), None, True, "Łucja\x1b"], "none": [], "nothing": {}}
    assert json.loads(to_json(value), parse_float=Decimal) == value


def test_a_record_is_written_as_its_fields_and_a_stored_time_as_utc():
    @dataclass(slots=True)
    class Entry:
        when: date
        amounts: tuple

    written = to_json([Entry(datetime(2026, 3, 14, 20), (Decimal("0.50"),)), Entry(date(2026, 3, 14), ())])
    assert json.loads(written, parse_float=str) == [
        {"when": "2026-03-14T20:00:00+00:00", "amounts": ["0.50"]},
        {"when": "2026-03-14", "amounts": []},
    ]


@pytest.mark.parametrize(
    ("value", "cell"),
    [("=A1", "'=A1"), (" +1", "' +1"), ("@x", "'@x"), ("-Al-", "'-Al-"), (Decimal("-1.50"), "-1.50"), ("a,b", '"a,b"')],
)
def test_csv_guards_text_and_leaves_numbers(value, cell):
    assert to_csv(["x"], [{"x": value}]) == f"x\n{cell}"

import json
from decimal import Decimal

import pytest

from auditor.export.serializing import to_csv, to_json


def test_json_keeps_every_digit_and_every_letter():
    value = {'a "b"\n': [Decimal("9999999999999999.99"), None, True, "Łucja\x1b"], "none": [], "nothing": {}}
    assert json.loads(to_json(value), parse_float=Decimal) == value


@pytest.mark.parametrize(
    ("value", "cell"),
    [("=A1", "'=A1"), (" +1", "' +1"), ("@x", "'@x"), ("-Al-", "'-Al-"), (Decimal("-1.50"), "-1.50"), ("a,b", '"a,b"')],
)
def test_csv_guards_text_and_leaves_numbers(value, cell):
    assert to_csv(["x"], [{"x": value}]) == f"x\n{cell}"

"""JSON and CSV with exact numbers."""

import csv
import io
import json
from collections.abc import Iterable, Mapping, Sequence
from datetime import UTC, date, datetime
from decimal import Decimal
from typing import Any

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def to_json(value: Any, indent: str = "") -> str:
    """The standard encoder can write a Decimal only as a float or a string."""
    inner = indent + "  "
    if isinstance(value, Mapping) and value:
        items = (f"{inner}{json.dumps(str(key))}: {to_json(item, inner)}" for key, item in value.items())
        return "{\n" + ",\n".join(items) + f"\n{indent}}}"
    if isinstance(value, list | tuple) and value:
        return "[\n" + ",\n".join(inner + to_json(item, inner) for item in value) + f"\n{indent}]"
    if isinstance(value, Decimal):
        return f"{value:f}"
    return json.dumps(_iso(value) if isinstance(value, date) else value)


def _iso(moment: date) -> str:
    """A stored time is UTC, and says so."""
    return (moment.replace(tzinfo=moment.tzinfo or UTC) if isinstance(moment, datetime) else moment).isoformat()


def as_text_cell(value: Any) -> Any:
    """An apostrophe keeps a spreadsheet from running text that starts like a formula."""
    value = _iso(value) if isinstance(value, date) else ", ".join(value) if isinstance(value, list) else value
    return f"'{value}" if isinstance(value, str) and value.lstrip(" ").startswith(_FORMULA_STARTS) else value


def to_csv(columns: Sequence[str], rows: Iterable[Mapping[str, Any]]) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(columns)
    writer.writerows([as_text_cell(row[column]) for column in columns] for row in rows)
    return text.getvalue().removesuffix("\n")

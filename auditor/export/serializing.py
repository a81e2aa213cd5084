"""JSON and CSV with exact numbers."""

import csv
import io
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import fields
from datetime import UTC, date, datetime
from typing import Any

import simplejson

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def to_json(value: Any) -> str:
    """A dataclass or a named tuple is written as an object of its fields, unless it has an `as_json`."""
    return simplejson.dumps(value, indent=2, default=_plain)


def _plain(value: Any) -> Any:
    if isinstance(value, date):
        return _iso(value)
    if hasattr(value, "as_json"):
        return value.as_json()
    return {field.name: getattr(value, field.name) for field in fields(value)}


def _iso(moment: date) -> str:
    """A stored time is UTC, and says so."""
    if isinstance(moment, datetime) and not moment.tzinfo:
        moment = moment.replace(tzinfo=UTC)
    return moment.isoformat()


def as_text_cell(value: Any) -> Any:
    """An apostrophe keeps a spreadsheet from running text that starts like a formula."""
    if isinstance(value, date):
        return _iso(value)
    if isinstance(value, list):
        value = ", ".join(value)
    return f"'{value}" if isinstance(value, str) and value.lstrip(" ").startswith(_FORMULA_STARTS) else value


def to_csv(columns: Sequence[str], rows: Iterable[Mapping[str, Any]]) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(columns)
    writer.writerows([as_text_cell(row[column]) for column in columns] for row in rows)
    return text.getvalue().removesuffix("\n")

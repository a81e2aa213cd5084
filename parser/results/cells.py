"""The values in a sheet's cells, as people and spreadsheets write them. A bad one raises `BadValueError`."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from decimal import Decimal
from typing import NamedTuple

from parser.errors import BadValueError
from parser.money import Notation, checked_hundredths, read_number

_ACCOUNTING_ZERO = re.compile(r"[$€£₹¥ ]*[-−–—][$€£₹¥ ]*")
_EXPONENT = re.compile(r"[-+]?[0-9](?:[.,]([0-9]{0,30}))?E\+([0-9]{1,2})", re.IGNORECASE)
_PLACE = re.compile(
    r"(?:[=#]|t[-−–—]?|tied?|joint)? ?([0-9]{1,6})(?:[.,]0*| ?(?:st|nd|rd|th)|[º°)])?(?: place)? ?(?:[=t]|\(?tied?\)?)?"
)
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
_YEAR_LAST = re.compile(r"(\d\d?)([./-])(\d\d?)\2(?:\d\d){1,2}\b")
_SERIAL = re.compile(r"[0-9]{5}(?:[.,][0-9]+)?")
_SERIAL_EPOCH = datetime(1899, 12, 30, tzinfo=UTC)


class Numbers(NamedTuple):
    """Reads the numbers of one sheet."""

    notation: Notation

    def number(self, cell: str) -> Decimal:
        if _ACCOUNTING_ZERO.fullmatch(cell):
            return Decimal(0)
        if scientific := _EXPONENT.fullmatch(cell):
            if len(scientific[1] or "") < int(scientific[2]):
                raise BadValueError("may have been rounded by a spreadsheet", "format the column as plain numbers")
            return read_number(f"{Decimal(cell.replace(',', '.')):f}", Notation(".", ","))
        return read_number(cell, self.notation)

    def amount(self, cell: str) -> int:
        return checked_hundredths(self.number(cell))

    def payment(self, cell: str) -> int:
        amount = self.amount(cell)
        if amount < 0:
            raise BadValueError("is below zero", "write what was paid, and put a loss in a column named net")
        return amount

    def points(self, cell: str) -> Decimal:
        """Without the zeros that a spreadsheet pads decimals with."""
        return Decimal(f"{self.number(cell).normalize():f}")

    def count(self, cell: str) -> int:
        number = self.number(cell)
        if number < 0 or number != int(number):
            raise BadValueError("is not a count", "write a whole number, such as 2")
        return int(number)


def read_place(cell: str) -> int | None:
    cell = cell.lower()
    if _ACCOUNTING_ZERO.fullmatch(cell):
        return None
    if cell in _ORDINALS:
        return _ORDINALS.index(cell) + 1
    found = _PLACE.fullmatch(cell)
    if not found or not int(found[1]):
        raise BadValueError("is not a place", "write it as 3 or 3rd, or leave it empty")
    return int(found[1])


def day_comes_first(cells: Iterable[str]) -> bool | None:
    """What a file's dates show of their order, if they agree."""
    orders = set()
    for found in filter(None, map(_YEAR_LAST.match, cells)):
        first, second = int(found[1]), int(found[3])
        if found[2] == "." or max(first, second) > 12:
            orders.add(second <= 12)
    return orders.pop() if len(orders) == 1 else None


def read_time(cell: str, day_first: bool | None) -> datetime:
    """In UTC, which is also what a time with no zone is taken to be in."""
    from dateutil.parser import parse

    if _SERIAL.fullmatch(cell):  # a spreadsheet's count of days
        return _SERIAL_EPOCH + timedelta(days=float(cell.replace(",", ".")))
    year_last = _YEAR_LAST.match(cell)
    if year_last and day_first is None and int(year_last[1]) != int(year_last[3]):
        raise BadValueError("could start with the day or the month", "write the year first, or download it again")
    with suppress(ValueError, ArithmeticError):
        # dateutil fills in what a date lacks, so a whole date is one that reads the same with two fillings.
        first, second = (
            parse(cell, default=filling, dayfirst=bool(year_last and day_first), tzinfos=_zone_offset)
            for filling in (datetime(2000, 1, 1), datetime(2004, 3, 3))
        )
        if first == second:
            return first.astimezone(UTC)
    raise BadValueError("is not a time", "write it as 2025-03-14 20:30, or download it again")


def _zone_offset(name: str | None, seconds: int | None) -> int:
    """A name such as IST stands for several zones, so only an offset is taken."""
    if name and seconds is None:
        raise ValueError(name)
    return seconds or 0

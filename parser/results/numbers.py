"""Numbers as people and spreadsheets spell them. Each `ValueError` says what is wrong with the cell and the fix."""

import re
from collections.abc import Iterable
from decimal import Decimal
from typing import NamedTuple

from parser.money import LARGEST, WHOLE

_CURRENCY = re.compile(
    r"(?:US|CA|AU|NZ|[ACR])?\$|[€£₹¥₽₩₪₺]|zł|kč"
    r"|(?<![a-z])(?:USD|EUR|GBP|INR|CNY|JPY|CHF|CAD|AUD|NZD|SEK|NOK|DKK|PLN|CZK|HUF|BRL|MXN|ZAR|SGD|HKD|RUB"
    r"|kr|Fr|Rs|euros?|dollars?|pts?|points?)(?![a-z])\.?",
    re.IGNORECASE,
)
_DASHES = str.maketrans("−–—", "---")
_SIGNED = re.compile(r"\+?([^-()]+)|-([^-()]+)|([^-()]+)-|\(([^-()]+)\)")
_SPACED_GROUP = re.compile(r"(?<=\d)[\s'’](?=\d{3}(?!\d))")
_EXPONENT = re.compile(r"([0-9])(?:[.,]|(?=E))([0-9]*)E\+([0-9]{1,2})", re.IGNORECASE)
_EITHER_WAY = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
_WITH_MARK = {
    mark: re.compile(
        rf"(?=.*\d)(\d*|[1-9]\d{{0,2}}(?:[{group}]\d{{2,3}})*[{group}]\d{{3}})(?:[{mark}](\d*))?", re.ASCII
    )
    for mark, group in (".,", ",.")
}
_PLACE = re.compile(
    r"(?:[=#]|t-?|tied?|joint)? ?([0-9]{1,6})(?:[.,]0*| ?(?:st|nd|rd|th)|[º°)])?(?: place)? ?(?:[=t]|\(?tied?\)?)?"
)
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
_FLOATING_POINT_NOISE = Decimal("0.00001")


class Numbers(NamedTuple):
    """How one file spells its numbers, which matters only for the likes of 1.234."""

    decimal_mark: str  # "" if no cell settles it
    grouping_marks: str  # those that part thousands unless a cell says otherwise

    @classmethod
    def of(cls, cells: Iterable[str], grouping_marks: str) -> "Numbers":
        marks = {fitting[0] for cell in cells if len(fitting := _fitting_marks(_split(cell)[1])) == 1}
        return cls(marks.pop(), "") if len(marks) == 1 else cls("", "" if marks else grouping_marks)

    def number(self, cell: str) -> Decimal:
        sign, digits = _split(cell)
        marks = _fitting_marks(digits)
        if _EXPONENT.fullmatch(digits):
            raise ValueError("may have been rounded by a spreadsheet: format the column as plain numbers")
        if not marks:
            raise ValueError("is not a number: write it in digits, such as 1250 or 12.50")
        if _EITHER_WAY.fullmatch(digits):
            if not self.decimal_mark and digits[-4] not in self.grouping_marks:
                thousands = digits[:-4] + digits[-3:]
                raise ValueError(f"could be thousands or decimals: write {thousands}, or give it two decimals")
            marks = [self.decimal_mark or ("." if digits[-4] == "," else ",")]
        found = _WITH_MARK[marks[0]].fullmatch(digits)
        assert found
        whole, fraction = re.sub(r"\D", "", found[1]), (found[2] or "").rstrip("0")
        number = Decimal(f"{whole or 0}.{fraction}")
        if number * WHOLE >= LARGEST:
            raise ValueError("is too large: check it for a slip")
        return -number if sign else number

    def amount(self, cell: str) -> int:
        hundredths = self.number(cell) * WHOLE
        if abs(hundredths - round(hundredths)) > _FLOATING_POINT_NOISE:
            raise ValueError("has more than two decimals: round it to what was paid")
        return round(hundredths)

    def payment(self, cell: str) -> int:
        if (amount := self.amount(cell)) < 0:
            raise ValueError("is below zero: write what was paid, and put a loss in a column named net")
        return amount

    def count(self, cell: str) -> int:
        number = self.number(cell)
        if number < 0 or number != int(number):
            raise ValueError("is not a count: write a whole number, such as 2")
        return int(number)


def read_place(cell: str) -> int | None:
    cell = cell.lower().translate(_DASHES)
    if cell == "-":
        return None
    if cell in _ORDINALS:
        return _ORDINALS.index(cell) + 1
    found = _PLACE.fullmatch(cell)
    if not found or not int(found[1]):
        raise ValueError("is not a place: write it as 3 or 3rd, or leave it empty")
    return int(found[1])


def _split(cell: str) -> tuple[bool, str]:
    """Whether the cell is negative, and its digits with their points and commas."""
    bare = re.sub(r"(?<=\d)[.,]--?$", "", _CURRENCY.sub("", cell.translate(_DASHES)).strip())
    if bare == "-":  # the accounting format's zero
        return False, "0"
    found = _SIGNED.fullmatch(bare) if len(cell) < 60 else None
    if not found:
        return False, ""
    digits = _SPACED_GROUP.sub("", "".join(found.groups("")).strip())
    if (short := _EXPONENT.fullmatch(digits)) and len(short[2]) >= (shift := int(short[3])):  # every unit is there
        digits = f"{short[1]}{short[2][:shift]}.{short[2][shift:]:0<4}"
    return found.lastindex != 1, digits


def _fitting_marks(digits: str) -> list[str]:
    """The decimal marks with which these digits make a number."""
    return [mark for mark, pattern in _WITH_MARK.items() if pattern.fullmatch(digits)]

"""Reads and formats money. Amounts are integers in hundredths of the log's unit, for chips and for cash alike."""

import re
from collections.abc import Iterable
from contextlib import suppress
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from parser.errors import BadValueError

WHOLE = 100
LARGEST = 10**13 * WHOLE  # sums of many such amounts still fit the database's 64 bits
CURRENCY_OF_SIGN = {"$": "USD", "€": "EUR", "£": "GBP", "₹": "INR", "¥": "CNY"}
_SIGN_OF_CURRENCY = {currency: sign for sign, currency in CURRENCY_OF_SIGN.items()}

_LONGEST_NUMBER = 60  # characters
_FLOAT_NOISE = Decimal("0.0001")  # of a hundredth: some programs write 0.3 as 0.30000000000000004
_PLAIN = re.compile(r"[$€£₹¥]?([0-9]{1,13}|[1-9][0-9]{0,2}(?:,[0-9]{3}){1,3})(?:\.([0-9][0-9]?))?")
_UNIT = (
    r"(?i)(?:US|CA|AU|NZ|[ACR])?\$|[€£₹¥₽₩₪₺]|zł|kč"
    r"|(?<![a-z])(?:USD|EUR|GBP|INR|CNY|JPY|CHF|CAD|AUD|NZD|SEK|NOK|DKK|PLN|CZK|HUF|BRL|MXN|ZAR|SGD|HKD|RUB"
    r"|kr|Fr|Rs|euros?|dollars?|pts?|points?)(?![a-z])\.?"
)
_DASHES = str.maketrans("−–—", "---")
_LOCALES_OF_DECIMAL_MARK = {".": ("en_US", "en_IN"), ",": ("de_DE",)}


class Notation(NamedTuple):
    """How a source writes its numbers, which matters only for the likes of 1.234."""

    decimal_marks: str  # those that may start the decimals of such a number
    thousands_marks: str  # those that may set off its thousands

    @classmethod
    def shown_by(cls, texts: Iterable[str], otherwise: "Notation") -> "Notation":
        """The notation of one file's numbers: a 12,50 among them settles that 1.234 is in the thousands."""
        marks = {mark for text in texts if len(readings := _readings(text)) == 1 for mark in readings}
        if not marks:
            return otherwise
        return UNKNOWN if len(marks) > 1 else cls(".", ",") if "." in marks else cls(",", ".")


UNKNOWN = Notation("", "")
TYPED = Notation("", ",")
LOGGED = Notation("", ".,")  # no log counts in thousandths


def read_amount(text: str, notation: Notation = TYPED, *, signed: bool = False) -> int:
    """Such as 25, .50, $1,000 or 12,50 EUR. Raises `BadValueError`."""
    # Nearly every amount in a log is plain, and Babel takes thirty times as long or more.
    if text.isdigit() and text.isascii() and len(text) <= 13:
        return int(text) * WHOLE
    plain = _PLAIN.fullmatch(text)
    if plain and ("," in notation.thousands_marks or "," not in text):
        whole, fraction = plain.groups("")
        return int(whole.replace(",", "") + fraction.ljust(2, "0"))
    amount = checked_hundredths(read_number(text, notation))
    if amount < 0 and not signed:
        raise BadValueError("is below zero", "write it without the minus sign")
    return amount


def read_number(text: str, notation: Notation = TYPED) -> Decimal:
    """With any sign, unit and number of decimals. Raises `BadValueError`, also where it could be read in two ways."""
    readings = _readings(text)
    if not readings:
        raise BadValueError("is not a number", "write it in digits, such as 1250 or 12.50")
    if len(set(readings.values())) > 1:
        mark, other = (".", ",") if abs(readings["."]) < abs(readings[","]) else (",", ".")
        if mark not in notation.decimal_marks + notation.thousands_marks:
            advice = f"write {readings[other]}, or give it two decimals"
            raise BadValueError("could be thousands or decimals", advice)
        return readings[mark if mark in notation.decimal_marks else other]
    number = readings.popitem()[1]
    _check_size(number)
    return number


def checked_hundredths(number: Decimal) -> int:
    _check_size(number)
    hundredths = round(number * WHOLE)
    if abs(number * WHOLE - hundredths) > _FLOAT_NOISE:
        raise BadValueError("has more than two decimals", "round it to what was paid")
    return hundredths


def _check_size(number: Decimal) -> None:
    if number.copy_abs() >= LARGEST // WHOLE:
        raise BadValueError("is too large", "check it for a slip")


def _readings(text: str) -> dict[str, Decimal]:
    """The number that the text makes with each decimal mark that fits it."""
    sign, digits = _sign_and_digits(text)
    if not digits:
        return {}
    from babel.numbers import NumberFormatError, parse_decimal

    readings = {}
    for mark, locales in _LOCALES_OF_DECIMAL_MARK.items():
        for locale in locales:
            with suppress(NumberFormatError, ArithmeticError):
                readings[mark] = sign * parse_decimal(digits, locale, strict=True)
                break
    return readings


def _sign_and_digits(text: str) -> tuple[int, str]:
    """Takes off what Babel does not read: units, an accountant's brackets, "20,-", and spaces between thousands."""
    if len(text) >= _LONGEST_NUMBER:
        return 1, ""
    bare = re.sub(_UNIT, " ", text.translate(_DASHES)).strip()
    bare = re.sub(r"(?<=\d)[.,]--?$| (?=\.\d)", "", bare)
    if not re.search(r"[.,]\d+[\s'’]\d", bare):  # no group of thousands follows the decimals
        bare = re.sub(r"(?<=\d)[\s'’](?=\d{3}(?!\d))", "", bare)
    found = re.fullmatch(r"\+? *([0-9.,]+)|- *([0-9.,]+)|([0-9.,]+) *-|\( *([0-9.,]+) *\)", bare)
    if not found:
        return 1, ""
    return 1 if found[1] else -1, "".join(found.groups(""))


def hundredths(amount: Decimal | int) -> int:
    """The reverse of `exact`."""
    return int(amount * WHOLE)


def exact(amount: int) -> Decimal:
    """The amount in the log's own unit: 35 is 0.35, and 150000 is 1500."""
    return Decimal(amount // WHOLE) if amount % WHOLE == 0 else Decimal(amount).scaleb(-2)


def format_number(number: Decimal | int, *, cents: bool = False) -> str:
    """With `cents` it has two decimals, to line up with the rest of its column."""
    return format(Decimal(number), ",.2f" if cents else ",")


@lru_cache(maxsize=20_000)
def format_money(amount: int, unit: str = "", *, grouped: bool = True) -> str:
    """As every page and message shows it: 10,150 or -$0.35. Other programs' formats want it not `grouped`."""
    sign = "-" if amount < 0 else ""
    digits = format_number(exact(abs(amount))) if grouped else exact(abs(amount))
    return f"{sign}{_SIGN_OF_CURRENCY.get(unit, '')}{digits}"


def format_with_currency(amount: int, currency: str) -> str:
    """A currency that has no sign is named: $20, or 20 CHF."""
    text = format_money(amount, currency)
    return f"{text} {currency}" if currency and text == format_money(amount) else text

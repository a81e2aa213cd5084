"""Amounts are integers in hundredths of the log's unit, for chips and for cash alike."""

import re
from decimal import Decimal
from functools import lru_cache

WHOLE = 100
CURRENCY_OF_SIGN = {"$": "USD", "€": "EUR", "£": "GBP", "₹": "INR", "¥": "CNY"}
_SIGN_OF_CURRENCY = {currency: sign for sign, currency in CURRENCY_OF_SIGN.items()}
_AMOUNT = re.compile(r"[$€£₹¥]?(\d{1,13}(?:,\d{3}){0,4})(?: ?[.,](\d\d?))?")
_THOUSANDS = re.compile(r"[$€£₹¥]?[1-9]\d{0,2}([. \xa0\u202f])\d{3}(?:\1\d{3})*(?:(?!\1)[.,]\d\d?)?")
LARGEST = 10**13 * WHOLE  # sums of many such amounts still fit the database's 64 bits


def read_amount(text: str) -> int:
    found = _AMOUNT.fullmatch(text)
    if not found:
        raise ValueError(f"{text!r} is not an amount")
    whole, hundredths = found.groups("")
    amount = int(whole.replace(",", "") + hundredths.ljust(2, "0"))
    if amount >= LARGEST:
        raise ValueError(f"{text} is too large an amount")
    return amount


def read_logged_amount(text: str) -> int:
    """No log counts in thousandths, so there 1.500 is fifteen hundred. Typed by a person, it could be either."""
    grouped = _THOUSANDS.fullmatch(text)
    return read_amount(text.replace(grouped[1], "") if grouped else text)


def exact(amount: int) -> Decimal:
    """The amount in the log's own unit: 35 is 0.35, and 150000 is 1500."""
    return Decimal(amount // WHOLE) if amount % WHOLE == 0 else Decimal(amount).scaleb(-2)


def hundredths(amount: Decimal | int) -> int:
    """The reverse of `exact`."""
    return int(amount * WHOLE)


@lru_cache(maxsize=2_000)
def format_money(amount: int, unit: str = "", *, grouped: bool = True) -> str:
    """As every page and message shows it: 10,150 or -$0.35. Other programs' formats want it not `grouped`."""
    sign = "-" if amount < 0 else ""
    digits = format(exact(abs(amount)), "," if grouped else "")
    return f"{sign}{_SIGN_OF_CURRENCY.get(unit, '')}{digits}"

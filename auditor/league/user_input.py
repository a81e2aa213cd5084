"""Reads the figures that people type in a terminal or a form. `what` names the field in an error."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from decimal import Decimal
from typing import Any

from auditor.errors import FloorcallError
from auditor.league.terms import Terms
from parser.errors import BadValueError
from parser.money import Notation, exact, read_amount, read_number

PRICES = {"buy_in": "Buy-in", "rebuy": "Rebuy", "add_on": "Add-on", "bounty": "Bounty", "fund": "For the season fund"}
_WITH_DECIMALS = Notation(decimal_marks=".", thousands_marks="")  # a chip can be worth 0.005


@contextmanager
def _refusing(text: str, what: str) -> Iterator[None]:
    try:
        yield
    except BadValueError as error:
        raise FloorcallError(f'{what}: "{text}" {error.cause}: {error.advice}.') from None


def read_money(text: str, what: str, *, signed: bool = False) -> int:
    with _refusing(text, what):
        return read_amount(text, signed=signed)


def _read_number(text: str, what: str) -> Decimal:
    with _refusing(text, what):
        return read_number(text.removesuffix("%"), _WITH_DECIMALS)


def read_numbers(text: str, what: str) -> list[Decimal]:
    """The comma in 1,000 is refused, rather than read as parting 1 from 0."""
    parts = re.split(r"[/\s]|,(?![0-9]{3})", re.sub(r"\s+%", "%", text))
    return [_read_number(part, what) for part in parts if part]


def _read_payouts(text: str) -> dict[str, Any]:
    if ":" not in text:
        return {"payout_percent" if "%" in text else "payouts": read_numbers(text, "Payouts")}
    table = {}
    for row in filter(str.strip, text.split(";")):
        found = re.fullmatch(r"\s*([1-9][0-9]{0,5})\s*:([^:]*%[^:]*)", row)
        if not found or found[1] in table:
            raise FloorcallError(
                f'Payouts: "{row.strip()}" is not a new field size with its percentages.',
                advice='Write them as in "2: 100%; 5: 70%/30%; 8: 50%/30%/20%".',
            )
        table[found[1]] = read_numbers(found[2], "Payouts")
    return {"payouts_by_field": table}


def payouts_as_typed(terms: Terms) -> str:
    """In the form that `read_terms` reads."""

    def percentages(shares: Sequence[Decimal]) -> str:
        return " / ".join(f"{share}%" for share in shares)

    if terms.payouts_by_field:
        return "; ".join(f"{players}: {percentages(shares)}" for players, shares in terms.payouts_by_field.items())
    return percentages(terms.payout_percent) or " / ".join(str(exact(prize)) for prize in terms.payouts)


def read_terms(fields: Mapping[str, str]) -> dict[str, Any]:
    """As `Terms` takes them. An emptied field goes back to its default."""
    terms: dict[str, Any] = {}
    for name, text in fields.items():
        if name == "payouts":
            terms |= {"payouts": [], "payout_percent": [], "payouts_by_field": {}} | _read_payouts(text)
        elif name == "currency":
            terms[name] = text.strip().upper()
        elif not text.strip():
            terms[name] = Terms.model_fields[name].default
        elif name == "round_to":
            terms[name] = exact(read_money(text, "Rounding"))
        elif name == "chip_value":
            terms[name] = _read_number(text, "Chip value")
        else:
            terms[name] = exact(read_money(text, PRICES[name]))
    return terms


def read_adjustment(chips: str = "", money: str = "", points: str = "") -> dict[str, Any]:
    """As a `Ruling` takes it."""

    def read(text: str, what: str) -> int:
        return read_money(text, what, signed=True) if text.strip() else 0

    return {"chips": read(chips, "Chips"), "money": read(money, "Money"), "points": exact(read(points, "Points"))}

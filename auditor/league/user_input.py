"""Reads figures as people type them, in a terminal or a form. `what` names the field in an error."""

import re
from collections.abc import Mapping
from decimal import Decimal
from typing import Any

from auditor.errors import FloorcallError
from auditor.league.terms import Terms
from parser.money import exact, read_amount

PRICES = {"buy_in": "Buy-in", "rebuy": "Rebuy", "add_on": "Add-on", "bounty": "Bounty", "fund": "For the season fund"}


def read_money(text: str, what: str, *, signed: bool = False) -> int:
    """Such as 25, .50 or $1,000."""
    size = text.strip().removeprefix("-") if signed else text.strip()
    try:
        return read_amount(re.sub(r"^(\D?)\.", r"\g<1>0.", size)) * (1 if size == text.strip() else -1)
    except ValueError:
        raise FloorcallError(f'{what}: "{text}" is not an amount. Write it like 20 or 0.25.') from None


def read_number(text: str, what: str) -> Decimal:
    if found := re.fullmatch(r"[$€£]?(-?(?:[0-9]{1,12}|[0-9]{0,12}\.[0-9]{1,8}))%?", text.strip()):
        return Decimal(found[1])
    raise FloorcallError(f'{what}: "{text}" is not a number. Write it like 20 or 0.25.')


def read_numbers(text: str, what: str) -> list[Decimal]:
    """The comma in 1,000 is refused, rather than read as parting 1 from 0."""
    parts = re.split(r"[/\s]|,(?![0-9]{3})", re.sub(r"\s+%", "%", text))
    return [read_number(part, what) for part in parts if part]


def read_terms(typed: Mapping[str, str]) -> dict[str, Any]:
    """As `Terms` takes them. An emptied field goes back to its default."""
    terms: dict[str, Any] = {}
    for name, text in typed.items():
        if name == "payouts":
            terms |= {"payouts": [], "payout_percent": []}
            terms["payout_percent" if "%" in text else "payouts"] = read_numbers(text, "Payouts")
        elif name == "currency":
            terms[name] = text.strip().upper()
        elif not text.strip():
            terms[name] = Terms.model_fields[name].default
        else:
            terms[name] = exact(read_money(text, PRICES[name])) if name in PRICES else read_number(text, "Chip value")
    return terms


def read_adjustment(chips: str = "", money: str = "", points: str = "") -> dict[str, Any]:
    """As a `Ruling` takes it."""
    typed = {"chips": chips, "money": money, "points": points}
    amounts = {name: read_money(text.strip() or "0", name.capitalize(), signed=True) for name, text in typed.items()}
    return amounts | {"points": exact(amounts["points"])}

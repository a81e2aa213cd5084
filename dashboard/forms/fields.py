"""Inputs for settings. Each is typed as text and read exactly, since a number box would give a float."""

import re
from collections.abc import Mapping
from decimal import Decimal
from typing import Any

import streamlit as st

from auditor.errors import FloorcallError
from auditor.league.terms import Terms
from parser.money import WHOLE, exact

_PRICES = {"buy_in": "Buy-in", "rebuy": "Rebuy", "add_on": "Add-on", "bounty": "Bounty", "fund": "For the season fund"}
_HELP = {
    "buy_in": "Includes the bounty and the fund's share.",
    "rebuy": "The buy-in, if left empty.",
    "add_on": "The buy-in, if left empty.",
}


def number(text: str, what: str) -> Decimal:
    if found := re.fullmatch(r"[$€£]?(-?(?:[0-9]{1,12}|[0-9]{0,12}\.[0-9]{1,8}))%?", text.strip()):
        return Decimal(found[1])
    raise FloorcallError(f'{what}: "{text}" is not a number. Write it like 20 or 0.25.')


def numbers(text: str, what: str) -> list[Decimal]:
    """The comma in 1,000 is refused, rather than read as parting 1 from 0."""
    parts = re.split(r"[/\s]|,(?![0-9]{3})", re.sub(r"\s+%", "%", text))
    return [number(part, what) for part in parts if part]


def hundredths(text: str, what: str) -> int:
    if (amount := number(text, what) * WHOLE) % 1 or amount < 0:
        raise FloorcallError(f'{what}: "{text}" is not an amount of money. Write it like 20 or 0.25.')
    return int(amount)


def ask_terms(terms: Terms, key: str, *, tournament: bool = True, cash: bool = True) -> dict[str, str]:
    """Draws the fields, and returns those whose text was changed."""
    payouts = " / ".join([*(f"{exact(prize)}" for prize in terms.payouts), *(f"{p}%" for p in terms.payout_percent)])
    fields = {"currency": ("Currency", terms.currency)}
    if tournament:
        fields |= {
            name: (label, str(exact(price)) if (price := getattr(terms, name)) else "")
            for name, label in _PRICES.items()
        }
        fields["payouts"] = ("Payouts, such as 50% / 30% / 20%", payouts)
    if cash:
        fields["chip_value"] = ("Money for one cash-game chip", str(terms.chip_value or ""))
    with st.container(horizontal=True):
        typed = {
            name: st.text_input(
                label, was, key=f"{key}-{name}", help=_HELP.get(name), width=280 if len(label) > 22 else 170
            )
            for name, (label, was) in fields.items()
        }
    return {name: text for name, text in typed.items() if text != fields[name][1]}


def read_terms(typed: Mapping[str, str]) -> dict[str, Any]:
    """As `Terms` takes them. An emptied field goes back to its default."""
    terms: dict[str, Any] = {}
    for name, text in typed.items():
        if name == "payouts":
            terms |= {"payouts": [], "payout_percent": []}
            terms["payout_percent" if "%" in text else "payouts"] = numbers(text, "Payouts")
        elif name == "currency":
            terms[name] = text.strip().upper()
        else:
            terms[name] = (
                number(text, _PRICES.get(name, "Chip value")) if text.strip() else Terms.model_fields[name].default
            )
    return terms

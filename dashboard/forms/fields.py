"""Inputs for settings. Each is typed as text and read exactly, since a number box would give a float."""

import streamlit as st

from auditor.league.terms import Terms
from auditor.league.user_input import PRICES, payouts_as_typed
from parser.money import exact

_HELP = {
    "buy_in": "Includes the bounty and the fund's share.",
    "rebuy": "The buy-in, if left empty.",
    "add_on": "The buy-in, if left empty.",
}


def ask_terms(terms: Terms, key: str, *, tournament: bool = True, cash: bool = True) -> dict[str, str]:
    """Draws the fields, and returns those whose text was changed."""
    fields = {"currency": ("Currency", terms.currency)}
    if tournament:
        for name, label in PRICES.items():
            price = getattr(terms, name)
            fields[name] = (label, str(exact(price)) if price else "")
        fields["payouts"] = ("Payouts, such as 50% / 30% / 20%", payouts_as_typed(terms))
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

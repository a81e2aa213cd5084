"""Inputs for what a game is played for. Each is typed as text and read exactly, since a number box gives a float."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st
from pydantic import ValidationError

from auditor.league.terms import WAYS_TO_PAY, Terms
from auditor.league.user_input import PRICES, payouts_as_typed, read_numbers, read_terms
from dashboard.writing import Field, FieldError, Form
from parser.money import exact, format_money

_HELP = {
    "buy_in": "Includes the bounty and the fund's share.",
    "rebuy": "The buy-in, if left empty.",
    "add_on": "The buy-in, if left empty.",
    "payouts": r"Shares that add up to 100, such as 70/30, or fixed prizes, such as \$70 / \$30.",
}


def ask_terms(form: Any, terms: Any, *, tournament: bool = True, cash: bool = True) -> Any:
    if isinstance(form, Terms):  # a form that has yet to move to `writing`
        return {}
    return _ask_terms(form, terms, tournament=tournament, cash=cash)


def _ask_terms(form: Form, terms: Terms, *, tournament: bool = True, cash: bool = True) -> Callable[[], dict[str, Any]]:
    """Draws the fields. What it returns gives an act the terms that were changed."""
    wanted = {"currency": ("Currency", terms.currency)}
    if tournament:
        for name, label in PRICES.items():
            price = getattr(terms, name)
            wanted[name] = (label, str(exact(price)) if price else "")
        fixed = " / ".join(format_money(prize, terms.currency, grouped=False) for prize in terms.payouts)
        wanted["payouts"] = ("Payouts, such as 50/30/20", fixed or payouts_as_typed(terms))
    if cash:
        wanted["chip_value"] = ("Money for one cash-game chip", str(terms.chip_value or ""))
    fields: dict[str, Field] = {}
    with st.container(horizontal=True):
        for name, (label, text) in wanted.items():
            width = 280 if len(label) > 22 else 160
            read = partial(_read, name)
            fields[name] = form.field(st.text_input, label, text, read=read, help=_HELP.get(name), width=width)
    return partial(_changed, fields)


def _read(name: str, text: str) -> dict[str, Any]:
    if name == "payouts" and re.fullmatch(r"[0-9.,/ ]+", text) and sum(read_numbers(text, "Payouts")) == 100:
        text = f"{text.strip(' ,/')}%"
    return read_terms({name: text})


def _changed(fields: dict[str, Field]) -> dict[str, Any]:
    try:
        Terms.model_validate({name: value for field in fields.values() for name, value in field.value.items()})
    except ValidationError as error:
        mistake = error.errors()[0]
        setting = str(mistake["loc"][0]) if mistake["loc"] else mistake["ctx"]["error"].setting
        cause = mistake["msg"].removeprefix("Value error, ").replace("payout_percent adds", "the shares add")
        field = fields["payouts" if setting in WAYS_TO_PAY else setting]
        raise FieldError(field, f"{cause[0].upper()}{cause[1:]}.") from None
    return {name: value for field in fields.values() if field.changed for name, value in field.value.items()}

"""Inputs for what the organiser says of a game. Amounts are typed as text, since a number box gives a float."""

import re
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, get_args

import streamlit as st
from pydantic import ValidationError

from auditor.league.people import Person, distinct_names
from auditor.league.results.model import Result
from auditor.league.terms import WAYS_TO_PAY, Terms
from auditor.league.user_input import PRICES, payouts_as_typed, read_money, read_numbers, read_terms
from dashboard.widgets import plain
from dashboard.writing import Field, FieldError, Form
from parser.money import exact, format_money

IN_CENTS = "The ledger counts in cents, so 2000 is 20.00"
_ASKED_FIRST = ("buy_in", "payouts", "chip_value")
_HELP = {
    "chip_value": "0.01 if 100 chips cost 1, or 1 if the chips count the money itself.",
    "buy_in": "Includes the bounty and the fund's share.",
    "rebuy": "The buy-in, if left empty.",
    "add_on": "The buy-in, if left empty.",
    "payouts": r"Shares that add up to 100, such as 70/30, or fixed prizes, such as \$70 / \$30.",
}


def ask_terms(form: Form, terms: Terms, *, tournament: bool = True, cash: bool = True) -> Callable[[], dict[str, Any]]:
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
        for name in dict.fromkeys([*(name for name in _ASKED_FIRST if name in wanted), *wanted]):
            label, text = wanted[name]
            width = 280 if len(label) > 22 else 150
            read = partial(_read, name)
            fields[name] = form.field(st.text_input, label, text, read=read, help=_HELP.get(name), width=width)
    return partial(_changed, fields)


def ask_rake_back(form: Form, terms: Terms) -> Field:
    ways = get_args(Terms.model_fields["rake_back"].annotation)
    return form.field(st.selectbox, "The rake goes back", ways, ways.index(terms.rake_back), width=220)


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


def player_names(result: Result) -> dict[str, str]:
    """By account, in the result's order."""
    names = distinct_names(player.person for player in result.players)
    return {player.person.key: names[player.person] for player in result.players}


def ask_field(form: Form, size: int | None, entrants: Mapping[str, int] | None = None) -> tuple[Field, Field]:
    """How many played, and the buy-ins of those whom no log shows, by name."""
    typed = ", ".join(name if count == 1 else f"{name} x{count}" for name, count in (entrants or {}).items())
    with st.container(horizontal=True):
        return (
            form.field(st.number_input, "How many played", 0, value=size, width=150),
            form.field(
                st.text_input,
                "Players from a table with no log",
                typed,
                read=_read_entrants,
                placeholder="Ana, Ben x2",
                help='Optional. Put commas between the names. "Ben x2" bought in twice.',
                width=420,
            ),
        )


def _read_entrants(text: str) -> dict[str, int]:
    entrants = {}
    for each in filter(None, map(str.strip, text.split(","))):
        counted = re.fullmatch(r"(.+?)\s+[x×]\s*([0-9]{1,5})", each)
        entrants[counted[1] if counted else each] = int(counted[2]) if counted else 1
    return entrants


def ask_places(form: Form, places: Mapping[Person, int | None]) -> dict[str, Field]:
    names = distinct_names(places)
    with st.container(horizontal=True):
        return {
            person.key: form.field(
                st.number_input,
                plain(f"Place of {names[person]}"),
                1,
                value=place,
                name=f"place {person.key}",
                width=150,
            )
            for person, place in places.items()
        }


def ask_added_chips(form: Form, result: Result) -> dict[str, Field]:
    names = player_names(result)
    if result.added_in_doubt:
        st.caption("The chips that each player added. Put a minus before chips that were taken off.")
    with st.container(horizontal=True):
        return {
            person.key: form.field(
                st.text_input,
                plain(names[person.key]),
                str(exact(amount)),
                name=f"added {person.key}",
                read=lambda text: read_money(text.strip() or "0", "Chips", signed=True),
                width=140,
            )
            for person, amount in sorted(result.added_in_doubt.items(), key=lambda each: (not each[1], each[0].name))
        }

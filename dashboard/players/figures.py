"""Figures and cards as a player's page writes them."""

from collections.abc import Iterable, Mapping
from decimal import Decimal
from html import escape
from typing import Any

import streamlit as st

from auditor.stats.catalogue import RATIOS
from parser.money import CURRENCY_OF_SIGN

Data = Mapping[str, Any]
_SIGNS = {currency: sign for sign, currency in CURRENCY_OF_SIGN.items()}
_SUITS = dict(zip("shdc", "♠♥♦♣", strict=True))


def money(amount: Decimal | None, unit: str = "", *, signed: bool = True) -> str:
    if amount is None:
        return "-"
    return f"{'−' if amount < 0 else '+' * (signed and amount > 0)}{_SIGNS.get(unit, '')}{abs(amount):,}"


def roughly(amount: Decimal, unit: str) -> Decimal:
    """For shares and odds, which leave hundredths of a chip."""
    return round(amount, 0) if unit not in _SIGNS and abs(amount) >= 10 else amount


def rate(value: Decimal | None, *, ratio: bool = False) -> str:
    return "-" if value is None else f"{value:.2f}" if ratio else f"{value:.0f}%"


def with_sample(key: str, row: Data) -> str | None:
    sample = f"{row[f'{key}_done']}/{row[f'{key}_opportunities']}"
    return None if row[key] is None else f"{rate(row[key], ratio=key in RATIOS)} ({sample})"


def tone(amount: Decimal | None) -> str:
    return "" if not amount else "up" if amount > 0 else "down"


def tile(title: str, value: object, note: str, tone: str = "") -> str:
    return (
        f'<div class="tile"><span>{escape(title)}</span><b class="{tone}">{escape(str(value))}</b>'
        f"<small>{escape(note)}</small></div>"
    )


def tiles(tiles: Iterable[str]) -> None:
    st.html(f'<div class="tiles">{"".join(tiles)}</div>')


def cards_html(cards: str) -> str:
    return "".join(
        f'<i class="{"red" * (card[-1] in "hd")}">{escape(card[:-1].replace("T", "10"))}{_SUITS[card[-1]]}</i>'
        if card[-1] in _SUITS
        else " / "
        for card in cards.split()
    )

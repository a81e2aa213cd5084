"""Tiles and cards as a player's page draws them."""

from collections.abc import Iterable
from decimal import Decimal
from html import escape

import streamlit as st

from auditor.views.figures import Tile

_SUITS = dict(zip("shdc", "♠♥♦♣", strict=True))


def tone(gain: int | Decimal | None) -> str:
    if not gain:
        return ""
    return "up" if gain > 0 else "down"


def show_tiles(tiles: Iterable[Tile]) -> None:
    drawn = (
        f'<div class="tile"><span>{escape(tile.title)}</span><b class="{tone(tile.gain)}">{escape(tile.text)}</b>'
        f"<small>{escape(tile.meaning)}</small></div>"
        for tile in tiles
    )
    st.html(f'<div class="tiles">{"".join(drawn)}</div>')


def cards_html(cards: str) -> str:
    return "".join(map(_card_html, cards.split()))


def _card_html(card: str) -> str:
    rank, suit = card[:-1].replace("T", "10"), card[-1]
    if suit not in _SUITS:  # the mark between two runs of the board
        return " / "
    return f'<i class="{"red" if suit in "hd" else ""}">{escape(rank)}{_SUITS[suit]}</i>'

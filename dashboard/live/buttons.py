"""Draws what a question asks for: buttons, a keypad or the deck.

The taps are kept in the page's address, so they outlast a phone that goes to sleep.
"""

from collections.abc import Collection, Sequence
from decimal import Decimal

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from dashboard.live.notation import card_word
from dashboard.live.taps import DECK, UnansweredError
from dashboard.widgets import plain
from parser.money import format_money, hundredths

_MOST_DIGITS = 7
_RUB_OUT = "⌫"


def tapped() -> list[str]:
    return st.query_params.get_all("tap")


def set_taps(taps: Sequence[str]) -> None:
    st.session_state["live-digits"] = ""
    st.query_params["tap"] = list(taps)


def grid(name: str, columns: int) -> DeltaGenerator:
    """Unlike Streamlit's own columns, these stay side by side on a phone."""
    return st.container(key=f"grid-{columns}-{name}")


def draw(wanted: UnansweredError, before: Sequence[str]) -> None:
    """A button sets the whole list of taps, so a second tap on it before the page changes adds nothing."""
    if wanted.prompt:
        st.markdown(f"**{plain(wanted.prompt)}**")
    if wanted.kind == "card":
        _deck(wanted.labels, before)
    elif wanted.kind == "amount":
        _keypad(wanted.labels, before)
    else:
        _buttons(wanted.labels, before, wanted.columns, marked=wanted.marked)


def _buttons(
    labels: Sequence[str], before: Sequence[str], columns: int, name: str = "choices", marked: Collection[str] = ()
) -> None:
    with grid(name, columns):
        for label in labels:
            key = f"{'onward' if label in marked else 'tap'}-{len(before)}-{label}"
            st.button(plain(label), key, on_click=set_taps, args=([*before, label],))


def _deck(left: Sequence[str], before: Sequence[str]) -> None:
    for suit in "shdc":
        with grid(f"suit-{suit}", 7):
            for card in (card for card in DECK if card[1] == suit):
                label = card_word(card)
                st.button(label, f"card-{card}", on_click=set_taps, args=([*before, card],), disabled=card not in left)


def _keypad(usual: Sequence[str], before: Sequence[str]) -> None:
    """The keys come first, so that they stay under the finger as the amounts below them change."""
    digits = st.session_state.get("live-digits", "")
    with grid("keys", 6):
        for key in (*"12345", _RUB_OUT, *"67890", "."):
            st.button(key, f"key-{key}", on_click=_press, args=(key,))
    if digits:
        st.caption(plain(f"You have keyed {digits}. Tap the amount:"))
    else:
        st.caption("Key its first digits, or tap the amount:" if usual else "Key its first digits.")
    _buttons(amounts_starting(digits) if digits else usual, before, 4, "amounts")


def amounts_starting(digits: str) -> list[str]:
    """With the noughts that may follow, which saves keying them."""
    keyed = hundredths(Decimal(f"0{digits}"))
    noughts = 0 if "." in digits else min(5, _MOST_DIGITS + 2 - len(digits))
    return [format_money(keyed * 10**count) for count in range(noughts + 1) if keyed]


def _press(key: str) -> None:
    digits = st.session_state.get("live-digits", "")
    _, point, cents = digits.partition(".")
    is_full = len(cents) == 2 or len(digits) >= _MOST_DIGITS + 2
    if key == _RUB_OUT:
        digits = digits[:-1]
    elif not is_full and not (point and key == "."):
        digits += key
    st.session_state["live-digits"] = digits

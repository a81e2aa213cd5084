"""What the director's questions share."""

import secrets

import streamlit as st

from auditor.live.passing_on import Words
from auditor.live.procedures.advice import Advice
from dashboard.live.answers import show_answer
from dashboard.live.keeping import offer
from dashboard.live.taps import DONE, SEATS, Taps

_MOST_PLAYERS = 40


def show(advice: Advice) -> None:
    words = Words(headline=advice.headline, detail=tuple(advice.detail), cited=(advice.rule.cited,))
    show_answer(words.headline, words.detail, words.cited)
    offer(words)


def seed() -> str:
    """It is kept in the address, so that neither a reload nor a tap taken back draws again."""
    if "draw" not in st.query_params:
        st.query_params["draw"] = secrets.token_hex(16)
    return st.query_params["draw"]


def players(taps: Taps, prompt: str, *, least: int, most: int = _MOST_PLAYERS) -> list[str]:
    """By name, or by number, which takes two taps however many they are."""
    if taps.pick(prompt, {"Count them off": True, "Tap their names": False}):
        count = taps.number("How many are they? Give each a number first.", range(least, most + 1))
        return [f"Player {number}" for number in range(1, count + 1)]
    chosen: list[str] = []
    guests = 0
    while len(chosen) < most:
        guest = f"Guest {guests + 1}"
        so_far = f"{prompt} {len(chosen)} so far, the last being {chosen[-1]}." if chosen else prompt
        name = taps.name(so_far, without=[*chosen, *SEATS], also=[DONE, guest] if len(chosen) >= least else [guest])
        if name == DONE:
            break
        guests += name == guest
        chosen.append(name)
    return chosen

"""Lists of the hands behind a figure, each a click from its replay."""

from collections.abc import Callable, Sequence
from html import escape

import streamlit as st

from auditor.stats.catalogue import POSITIONS
from dashboard.players.figures import Data, cards_html, money, roughly, tone
from dashboard.widgets import go_to, link, pick_row, plain

Load = Callable[[int], Data]  # a player's data, with up to so many hands in each list
LINKED, _LISTED = 10, 1000  # hands with a link each, and in the long table


def dialog(title: str, draw: Callable[[], None]) -> None:
    @st.dialog(title, width="medium")
    def opened() -> None:
        draw()

    opened()


def hands_behind(load: Load, each: Data) -> None:
    st.caption(plain(f"{each['meaning']} The latest hands come first."))
    titles = ("Bet or raised", "Called") if each["is_ratio"] else ("Did", "Did not")
    sides = {title: side for title, side in zip(titles, ("hands_done", "hands_passed"), strict=True) if each[side]}
    side = sides[st.radio("Hands", list(sides), horizontal=True, label_visibility="collapsed")]
    list_hands(load, lambda data: next(s[side] for s in data["statistics"] if s["key"] == each["key"]), side)


def list_hands(load: Load, keys_in: Callable[[Data], Sequence[str]], name: str) -> None:
    data = load(LINKED)
    if len(keys_in(data)) == LINKED and st.toggle(f"List up to {_LISTED:,}", key=f"all-{name}"):
        data = load(_LISTED)
        rows = [data["hands"][key] | {"when": _when(data["hands"][key])} for key in keys_in(data)]
        headings = {"when": "When", "position": "Position", "cards": "Cards", "board": "Board", "net": "Net"}
        if picked := pick_row(headings, rows, f"list-{name}"):
            go_to("hand", hand=picked["hand"])
        return
    for index, hand in enumerate(data["hands"][key] for key in keys_in(data)):
        luck = hand["luck"] and f"luck {money(roughly(hand['luck'], data['unit']), data['unit'])}"
        facts = " · ".join(filter(None, (_when(hand), f"#{hand['number']}", POSITIONS.get(hand["position"]), luck)))
        board = f"<span><small>board</small> {cards_html(hand['board'])}</span>" if hand["board"] else ""
        hole = f"<span>{cards_html(hand['cards'])}</span>" if hand["cards"] else ""
        with st.container(horizontal=True, wrap=False, vertical_alignment="center", key=f"hand-{name}-{index}"):
            st.html(
                f'<div class="hand-line"><b class="{tone(hand["net"])}">{money(hand["net"], data["unit"])}</b>'
                f"{hole}{board}<small>{escape(facts)}</small></div>"
            )
            link("hand", "Replay", hand=hand["hand"])


def _when(hand: Data) -> str:
    return f"{hand['started_at']:%Y-%m-%d %H:%M}" if hand["started_at"] else ""

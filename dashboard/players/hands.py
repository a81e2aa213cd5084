"""Lists of the hands behind a figure, each a click from its replay."""

from collections.abc import Callable, Sequence
from html import escape

import streamlit as st

from auditor.stats.catalogue import POSITIONS, Statistic
from auditor.stats.profile import PlayerHand, Profile
from auditor.views.figures import gain, roughly
from auditor.views.player import PlayerPage
from dashboard.players.figures import cards_html, tone
from dashboard.widgets import go_to, link, pick_row, plain
from parser.money import exact

Load = Callable[[int], PlayerPage]  # a player's page, with up to so many hands in each list
HandsIn = Callable[[Profile], Sequence[PlayerHand]]  # picks one of those lists
LINKED = 10  # hands with a link each
_LISTED = 1000  # hands in the long table


def dialog(title: str, draw: Callable[[], None]) -> None:
    @st.dialog(title, width="medium")
    def opened() -> None:
        draw()

    opened()


def hands_behind(load: Load, statistic: Statistic) -> None:
    st.caption(plain(f"{statistic.meaning} The latest hands come first."))
    did, did_not = ("Bet or raised", "Called") if statistic.is_ratio else ("Did", "Did not")
    sides: dict[str, HandsIn] = {
        did: lambda profile: profile.examples[statistic.key].done,
        did_not: lambda profile: profile.examples[statistic.key].passed,
    }
    offered = [title for title, hands_in in sides.items() if hands_in(load(LINKED).profile)]
    chosen = st.radio("Hands", offered, horizontal=True, label_visibility="collapsed")
    list_hands(load, sides[chosen], "hands_done" if chosen == did else "hands_passed")


def list_hands(load: Load, hands_in: HandsIn, name: str) -> None:
    profile = load(LINKED).profile
    hands = hands_in(profile)
    if len(hands) == LINKED and st.toggle(f"List up to {_LISTED:,}", key=f"all-{name}"):
        _long_table(hands_in(load(_LISTED).profile), name)
        return
    for index, hand in enumerate(hands):
        with st.container(horizontal=True, wrap=False, vertical_alignment="center", key=f"hand-{name}-{index}"):
            st.html(_hand_html(hand, profile.unit))
            link("hand", "Replay", hand=hand.key)


def _long_table(hands: Sequence[PlayerHand], name: str) -> None:
    headings = {"when": "When", "position": "Position", "cards": "Cards", "board": "Board", "net": "Net"}
    rows = [hand._asdict() | {"when": _when(hand), "net": exact(hand.net)} for hand in hands]
    if picked := pick_row(headings, rows, f"list-{name}"):
        go_to("hand", hand=picked["key"])


def _hand_html(hand: PlayerHand, unit: str) -> str:
    luck = f"luck {gain(roughly(hand.luck, unit), unit)}" if hand.luck else ""
    facts = " · ".join(filter(None, (_when(hand), f"#{hand.number}", POSITIONS.get(hand.position or ""), luck)))
    board = f"<span><small>board</small> {cards_html(hand.board)}</span>" if hand.board else ""
    hole = f"<span>{cards_html(hand.cards)}</span>" if hand.cards else ""
    return (
        f'<div class="hand-line"><b class="{tone(hand.net)}">{gain(hand.net, unit)}</b>'
        f"{hole}{board}<small>{escape(facts)}</small></div>"
    )


def _when(hand: PlayerHand) -> str:
    return f"{hand.started_at:%Y-%m-%d %H:%M}" if hand.started_at else ""

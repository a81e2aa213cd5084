"""Lists of the hands behind a figure, each a click from its replay."""

from collections.abc import Callable, Mapping, Sequence

import streamlit as st
from markupsafe import Markup

from auditor.stats.catalogue import POSITIONS, Statistic
from auditor.stats.profile import Part, PlayerHand, Profile
from auditor.views.figures import gain, roughly
from dashboard.players.choice import FIRST_HANDS, Chosen
from dashboard.players.figures import coloured
from dashboard.widgets import cards, hand_address, hand_link, joined, note, plain, table, tabs

HandsIn = Callable[[Profile], Sequence[PlayerHand]]  # picks one of a profile's lists
_MOST_HANDS = 1000


def hands_behind(chosen: Chosen, statistic: Statistic) -> None:
    st.subheader(plain(statistic.title))
    st.caption(plain(f"{statistic.meaning} {statistic.elsewhere} The latest hands come first."))
    did, did_not = ("Bet or raised", "Called") if statistic.is_ratio else ("Did", "Did not")
    sides: dict[str, HandsIn] = {
        did: lambda profile: profile.examples[statistic.key].done,
        did_not: lambda profile: profile.examples[statistic.key].passed,
    }
    choose_list(chosen, "examples", sides)


def choose_list(chosen: Chosen, part: Part, lists: Mapping[str, HandsIn]) -> None:
    if offered := [title for title, hands_in in lists.items() if hands_in(chosen.profile(part))]:
        list_hands(chosen, part, lists[tabs(offered, "hands")])
    else:
        st.caption("There is no such hand yet.")


def list_hands(chosen: Chosen, part: Part, hands_in: HandsIn) -> None:
    profile = chosen.profile(part)
    hands = hands_in(profile)
    if len(hands) == FIRST_HANDS and st.toggle(f"List up to {_MOST_HANDS:,}"):
        hands = hands_in(chosen.profile(part, _MOST_HANDS))
    table(
        {"when": "Hand", "net": "Net", "cards": "Held", "board": "Board"},
        [_row(hand, profile.unit) for hand in hands],
        right=("net",),
        stacked=True,
        row_link=lambda row: hand_address(row["key"]),
    )


def _row(hand: PlayerHand, unit: str) -> dict[str, object]:
    when = f"{hand.started_at.day} {hand.started_at:%b %Y, %H:%M}" if hand.started_at else "Replay"
    luck = f"luck {gain(roughly(hand.luck, unit), unit)}" if hand.luck else ""
    facts = joined(hand.number and f"Hand {hand.number}", POSITIONS.get(hand.position or ""), luck, by=" · ")
    return {
        "key": hand.key,
        "when": hand_link(when, hand.key) + note(facts),
        "cards": cards(hand.cards),
        "board": Markup("<br>").join(map(cards, hand.board.split("|"))),
        "net": coloured(hand.net, unit),
    }

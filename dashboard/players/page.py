"""One player's page. Only the open tab is worked out."""

import streamlit as st

from dashboard.players import breakdowns, record, statistics
from dashboard.players.choice import Chosen, choose_hands
from dashboard.widgets import tabs

_NO_HANDS = "No hand of theirs is in the logs of these nights, so there are no statistics."


def show_player(player: str, account: str, season: str | None) -> None:
    about_hands = {
        "Statistics": statistics.show_statistics,
        "Compare": statistics.show_comparison,
        "Head to head": statistics.show_head_to_head,
        "Winnings": breakdowns.show_winnings,
        "Trends": breakdowns.show_trends,
        "Starting hands": breakdowns.show_starting_hands,
    }
    tab = tabs(["Overview", "Results", *about_hands])
    if tab == "Results":
        record.show_results(account, season)
        return
    if tab == "Overview":
        record.show_standing(account, season)
        nights, place = st.columns(2, gap="large")
        with nights:
            record.show_recent(account, season)
            record.show_payments(account, season)
        place.subheader("Style of play")
    else:
        place = st.container()
    with place:
        with st.container(horizontal=True):
            filter = choose_hands(season, account)
        if filter.unit:
            about_hands.get(tab, statistics.show_style)(Chosen(player, account, filter))
        else:
            st.info(_NO_HANDS)

"""The highlights of a night or a season, drawn as the static site draws them."""

from collections.abc import Collection

import streamlit as st

from auditor.html.pages import render
from auditor.views.highlights import highlights
from dashboard.session import query
from dashboard.widgets import hand_address, player_address

_highlights = query(highlights)


def show_highlights(keys: Collection[str], heading: str = "Highlights") -> None:
    """Of these league games. If there are none, not even the heading is drawn."""
    if found := _highlights(tuple(keys)):
        if heading:
            st.subheader(heading)
        st.html(render("highlights_alone.html", highlights=found, hand_href=hand_address, player_href=player_address))

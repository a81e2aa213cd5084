"""Into the demo league, and out of it again."""

import streamlit as st

from auditor.intake.demo import is_demo, load_demo, set_demo_aside
from auditor.league.league_file import league_path
from auditor.store.database import database_path
from dashboard.session import finish, is_organiser, organiser_only, query
from dashboard.widgets import go_to

_is_demo = query(is_demo)


def offer_demo() -> None:
    if league_path(database_path()).exists():  # the demo has a league file of its own
        return
    if st.button("Try the demo league", help="Invented players and logs. One click takes them out again."):
        organiser_only()
        with st.spinner("Auditing the demo league"):
            load_demo(database_path())
        finish("The demo league is loaded.")


def offer_to_leave_demo() -> None:
    if not (is_organiser() and _is_demo()):
        return
    with st.container(horizontal=True, vertical_alignment="center", key="demo"):
        st.markdown("This is the demo league. Its players and hands are invented.", width="stretch")
        leave = st.button("Start my own league")
    if leave:
        folder = set_demo_aside(database_path())
        st.session_state["done"] = f'Your league is empty. The demo is kept in the folder "{folder}".'
        st.session_state.pop("imported", None)
        go_to("importing")

"""Adding a night, from its logs or from a live game's results."""

import streamlit as st

from dashboard.forms.demo import offer_demo, offer_to_leave_demo
from dashboard.forms.live_night import enter_live_night
from dashboard.forms.logs import add_logs, what_was_added
from dashboard.session import is_organiser, organiser_only
from dashboard.widgets import address, anchor, line


def welcome() -> None:
    st.title("Was every hand played and paid by the rules?")
    if not is_organiser():
        st.write("The organiser has not added a night yet.")
        return
    st.write(
        "floorcall replays a night's log, checks each bet and pot, and works out places, points and who owes whom."
    )
    what_was_added()
    offer_demo()
    line("At the table now?", anchor("Get a ruling in a few taps.", address("live")))
    add_logs(explained=True)
    live = anchor("enter a game that was played live", address("importing"))
    line("You can also", live, "or", anchor("restore a backup.", address("settings", tab="backup")))


def show() -> None:
    organiser_only()
    offer_to_leave_demo()
    st.title("Import")
    what_was_added()
    add_logs()
    st.header("A game played live")
    st.caption("It counts for the standings and the balances. With no log, its hands cannot be checked.")
    enter_live_night()

"""Where a player sends in a log, and sees what became of all that they sent."""

import streamlit as st

from auditor.intake.inbox.sending import LIMITS
from dashboard.forms.logs import HOW_TO_GET_A_LOG
from dashboard.inbox.sending import log_form, show_sent
from dashboard.session import viewer
from dashboard.widgets import address, anchor, line


def show() -> None:
    st.title("Send in")
    who = viewer()
    if who.takes_part:
        line(
            "Your own log can fill the gaps in a night. To dispute a hand,",
            anchor("open its replay", address("hand")),
            "and press “Dispute this step”.",
        )
        log_form()
        with st.expander("How to get your log"):
            st.markdown(HOW_TO_GET_A_LOG)
        st.caption(LIMITS)
    elif who.role == "organiser":
        line("This page is for invited players. What they send comes to your", anchor("Inbox", address("inbox")))
    elif who.role == "player":
        st.info("The organiser is not taking logs or disputes here at present. Tell them yourself.")
    else:
        st.info("To send a log or a dispute, ask the organiser for the league's invitation link.")
    show_sent()

"""What a visitor is told in the place of a page that needs the invitation."""

import streamlit as st

from auditor.service import invitation
from auditor.service.settings import read_settings
from auditor.store.database import database_path
from dashboard.session import viewer
from dashboard.widgets import address, anchor, line


def show() -> None:
    st.title("For the league's players")
    if viewer().sees_league:
        st.write("Money, and the hands in which it shows, are only for those who have the league's invitation link.")
        line("Anyone can see", anchor("the standings", address("league")), "and", anchor("the nights.", "./"))
    else:
        st.write("This league is only for those who have its invitation link.")
    st.write("Ask the organiser for the link or its QR code, and open it in this browser. You need to do so only once.")
    line("Are you the organiser?", anchor("Sign in.", address("sign_in")))


def warn_of_old_invitation() -> None:
    """Today's invitation never stays in an address, so one that is there is an old one."""
    had_one = invitation.PARAMETER in st.query_params or invitation.COOKIE in st.context.cookies
    if had_one and viewer().role == "visitor" and read_settings(database_path()).needs_invitation:
        st.warning("Your invitation link no longer works. Ask the organiser for the new one.")

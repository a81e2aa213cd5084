"""Open disputes, a search for the hand that people are arguing about, and past rulings."""

import streamlit as st

from auditor.views.rulings import RulingView, disputes_and_rulings
from dashboard import writing
from dashboard.forms.ruling import offer_ruling, offer_withdrawal
from dashboard.rulings import show_ruling
from dashboard.search import show_search
from dashboard.session import query

_AT_A_TIME = 15
_rulings = query(disputes_and_rulings)


def show() -> None:
    st.title("Disputes")
    rulings = _rulings()
    writing.outcome("disputes")
    if waiting := [ruling for ruling in rulings if ruling.is_open]:
        st.subheader("Waiting for a ruling")
        for ruling in waiting:
            _show(ruling)
    st.subheader("Find a hand")
    show_search()
    st.subheader("Past rulings")
    past = [ruling for ruling in rulings if ruling.decision != "disputed"]
    listed = st.session_state.get("rulings_listed", _AT_A_TIME)
    for ruling in past[:listed]:
        _show(ruling)
    if len(past) > listed:
        st.button("Show more rulings", on_click=st.session_state.update, kwargs={"rulings_listed": listed + _AT_A_TIME})
    if not past:
        st.caption("None yet. A dispute is opened below its hand's replay, or for a whole game on its night's page.")


def _show(ruling: RulingView) -> None:
    with st.container(border=True, gap="xsmall"):
        show_ruling(ruling)
        if ruling.is_open:
            offer_ruling(ruling, "disputes")
        offer_withdrawal(ruling, "disputes")

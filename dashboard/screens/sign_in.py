import streamlit as st

from auditor.password import Gate
from auditor.service.sign_ins import LASTS
from auditor.store.database import database_path
from dashboard.server.signing_in import sign_in
from dashboard.session import is_organiser
from dashboard.widgets import go_to

_GATE = Gate()


def show() -> None:
    if is_organiser():
        go_to("night")
    st.title("Sign in")
    st.write("The organiser signs in to import logs, record rulings and see every card. Players need no password.")
    with st.form("sign_in", clear_on_submit=True, width=420):
        password = st.text_input("The organiser's password", type="password")
        if not st.form_submit_button("Sign in", type="primary"):
            return
    sign_in(_GATE.admit(database_path(), password))
    st.session_state["done"] = f"This browser is signed in for {LASTS.days} days. Sign out under Settings, Sharing."
    st.rerun()

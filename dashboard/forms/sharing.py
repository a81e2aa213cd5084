"""Letting the players see: a static site, and the password that makes the dashboard safe to share."""

from functools import partial

import streamlit as st

from auditor.html.site_files import site_zip
from auditor.league.opening import open_league
from auditor.password import SHORTEST, set_password, stored_password
from auditor.store.database import database_path
from dashboard import writing
from dashboard.forms.downloads import Download, offer_download, submit_to_make
from dashboard.server.signing_in import sign_in, sign_out
from dashboard.session import is_shared
from dashboard.widgets import go_to
from dashboard.writing import Act, Done, FieldError, Question


def offer_site(seasons: list[str]) -> None:
    def make() -> Download:
        progress = partial(writing.progress, text="Writing the site")
        with open_league() as league:
            name = season.value if season else None
            return Download("site.zip", site_zip(league, name, with_money=money.value, progress=progress))

    st.header("A site for the players")
    st.write(
        "Standings, nights, players and replays as plain files for any web host. "
        "Cards that were never shown are left out."
    )
    with writing.form("site") as form:
        season = form.field(st.selectbox, "Season", seasons, width=300) if seasons else None
        money = form.field(st.checkbox, "Show payments, balances and winnings to anyone who opens it")
        submit_to_make(form, "Make the site", make, "site")
    offer_download("site")


def edit_password() -> None:
    chosen: list[str] = []  # as it was stored, so that this tab is signed in by no other password

    def save() -> Done:
        if len(first.value) < SHORTEST:
            raise FieldError(first, f"Use at least {SHORTEST} characters.")
        if first.value != again.value:
            raise FieldError(again, "The two differ.")
        set_password(database_path(), first.value)
        chosen.append(stored_password(database_path()) or "")
        return Done("The password is set.", undo=False, record="Set the organiser's password.")

    def stay_signed_in() -> None:
        if chosen:
            sign_in(chosen.pop())

    is_set = stored_password(database_path()) is not None
    st.header("The organiser's password")
    st.write(
        f"{'It is set. Nobody' if is_set else 'Once it is set, nobody'} can change the league without it. "
        "If you let players take part, what they send counts only once you accept it."
    )
    replacing = Question("Replace the password?", ["Everyone else who is signed in is signed out."], "Replace it")
    with writing.form("password", place="password") as form:
        with st.container(horizontal=True):
            first = form.field(st.text_input, "New password", type="password", width=260)
            again = form.field(st.text_input, "Again", type="password", width=260)
        form.submit("Set the password", Act(save, ask=replacing if is_set else None, alone=True, then=stay_signed_in))
    writing.outcome("password")
    if is_set:
        _sign_out_or_remove()


def _sign_out_or_remove() -> None:
    def remove() -> Done:
        set_password(database_path(), None)
        return Done("The password is removed.", undo=False, record="Removed the organiser's password.")

    with st.container(horizontal=True):
        if st.button("Sign out"):
            sign_out()
            go_to("night")
        if not is_shared():
            question = Question("Remove the password?", ["Anyone at this computer can then change the league."])
            act = Act(remove, ask=question, alone=True)
            writing.button("Remove the password", act, key="remove-password", place="password")

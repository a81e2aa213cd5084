"""The organiser's page: the league, its rules and names, sharing, and the stored files."""

import streamlit as st

from auditor.html.site_files import site_zip
from auditor.intake.reauditing import audit_again
from auditor.league.league import League
from auditor.league.league_file import league_path, load_settings
from auditor.league.opening import open_league
from auditor.password import set_password, stored_password
from auditor.store.database import Row, database_path
from auditor.store.sources import stored_files
from auditor.views.wording import file_name
from dashboard.forms import league as forms
from dashboard.forms.people import edit_people
from dashboard.session import finish, is_shared, organiser_only, query
from dashboard.widgets import go_to

_SECTIONS = ("League", "Seasons", "Rules", "Names", "Sharing", "Files")


@query
def _files(league: League) -> list[Row]:
    return stored_files(league.database)


@query
def _names(league: League) -> list[str]:
    return sorted({name for names in league.people.names.values() for name in names}, key=str.casefold)


def show() -> None:
    organiser_only()
    st.title("Settings")
    settings = load_settings(database_path())
    # Unlike tabs, this draws only the section in view.
    match st.segmented_control(
        "Section", _SECTIONS, default=_SECTIONS[0], required=True, label_visibility="collapsed", key="section"
    ):
        case "League" | "Seasons" if not league_path(database_path()).exists():
            forms.start()
        case "League":
            forms.edit_league(settings)
            forms.edit_roster(settings, _names())
        case "Seasons":
            forms.edit_season(settings)
        case "Rules":
            forms.edit_rules(settings)
        case "Names":
            edit_people()
        case "Sharing":
            _site([season.name for season in settings.seasons])
            _password()
        case "Files":
            _stored_files()


def _site(seasons: list[str]) -> None:
    st.header("A site for the players")
    st.write(
        "Standings, nights, players and replays as plain files for any web host. "
        "Cards that were never shown are left out."
    )
    season = st.selectbox("Season", seasons[::-1], width=320) if seasons else None
    if st.button("Make the site"):
        with st.spinner("Writing the site"), open_league() as league:
            archive = site_zip(league, season)
        st.download_button("Download it", archive, "site.zip", "application/zip", type="primary", on_click="ignore")


def _password() -> None:
    st.header("The organiser's password")
    st.write("Once it is set, it is needed on every address, and others can only read.")
    with st.form("password", clear_on_submit=True, width=420):
        first, again = st.text_input("New password", type="password"), st.text_input("Again", type="password")
        if st.form_submit_button("Set the password"):
            if first != again:
                st.error("The two differ.")
                return
            set_password(database_path(), first)
            st.session_state["signed_in_with"] = stored_password(database_path())
            finish("The password is set.")
    if stored_password(database_path()) is None:
        return
    with st.container(horizontal=True):
        if st.button("Sign out"):
            del st.session_state["signed_in_with"]
            go_to("night")
        if not is_shared() and st.button("Remove the password"):
            set_password(database_path(), None)
            finish("The password is removed.")


def _file_title(file: Row) -> str:
    return f"{file_name(file['name'])} (imported {file['imported_at']:%d %b %Y}, {file['source'][:8]})"


def _stored_files() -> None:
    files = {file["source"]: file for file in reversed(_files())}
    if not files:
        st.write("No file has been imported yet.")
        return
    with st.form("remove"):
        st.write("Take out a file that was imported by mistake. Rulings on its hands are kept, in case it comes back.")
        chosen = st.multiselect("Files", files, format_func=lambda key: _file_title(files[key]))
        if st.form_submit_button("Remove") and chosen:
            for source in chosen:  # taking one file out can rename the games of the next
                games = [game for file in _files() if file["source"] == source for game in file["games"]]
                audit_again(database_path(), games, without=source)
            finish("Removed.")

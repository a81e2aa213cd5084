"""The organiser's page: everything about the league that is not one night's."""

import streamlit as st

from auditor.league.league_file import league_path, load_settings
from auditor.store.database import database_path
from dashboard import writing
from dashboard.forms.automatic_backups import offer_automatic_backups
from dashboard.forms.backups import offer_backup, offer_export, offer_restore
from dashboard.forms.files import edit_files
from dashboard.forms.first_run import start_league
from dashboard.forms.inviting import edit_access
from dashboard.forms.league import edit_league, edit_roster
from dashboard.forms.people import edit_people
from dashboard.forms.seasons import edit_seasons
from dashboard.forms.sharing import edit_password, offer_site
from dashboard.forms.watching import edit_watching
from dashboard.rules.editor import edit_rules
from dashboard.session import organiser_only
from dashboard.widgets import tabs

_GROUPS = ("League", "Seasons", "Rules", "Players", "Files", "Watching", "Backup", "Sharing", "History")


def show() -> None:
    organiser_only()
    st.title("Settings")
    group = tabs(_GROUPS)
    if group == "Backup":  # before the settings are read, since it is the way out if they cannot be
        offer_backup()
        offer_restore()
        offer_automatic_backups()
    settings = load_settings(database_path())
    seasons = [season.name for season in sorted(settings.seasons, key=lambda each: each.starts, reverse=True)]
    is_started = league_path(database_path()).exists()
    match group:
        case "League" if is_started:
            writing.outcome("season")
            edit_league(settings)
        case "League" | "Seasons" | "Rules" if not seasons:
            writing.outcome("seasons")
            start_league()
        case "Seasons":
            edit_seasons(settings)
        case "Rules":
            edit_rules()
        case "Players":
            edit_people()
            if is_started:
                edit_roster(settings)
        case "Files":
            edit_files()
        case "Watching":
            edit_watching()
        case "Backup":
            offer_export(seasons)
        case "Sharing":
            edit_access()
            edit_password()
            offer_site(seasons)
        case "History":
            writing.history()

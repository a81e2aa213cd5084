"""The dashboard's entry: Streamlit runs this file for every page."""

from importlib import import_module
from pathlib import Path

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from auditor.errors import FloorcallError
from auditor.html.pages import asset
from dashboard import writing
from dashboard.forms.automatic_backups import warn_of_failed_backup
from dashboard.inbox.menu import inbox_title
from dashboard.screens.kept_out import warn_of_old_invitation
from dashboard.server.signing_in import keep_cookie
from dashboard.session import Viewer, viewer
from dashboard.upgrading import wait_for_upgrade
from dashboard.widgets import TITLES, plain, register

_FOR_THE_ORGANISER = ("inbox", "importing", "settings")
_WITHOUT_MONEY = {"night": "scores", "league": "league", "live": "live"}  # any other page may show an amount


def _screen(name: str, looking: Viewer) -> str:
    """Whoever follows a link to a page that is not for them is told how to get in."""
    if looking.role == "organiser":
        return name
    if name in (*_FOR_THE_ORGANISER, "sign_in"):
        return "sign_in"
    if looking.sees_money:
        return name
    return _WITHOUT_MONEY.get(name, "kept_out") if looking.sees_league else "kept_out"


def _page(name: str, title: str, looking: Viewer) -> StreamlitPage:
    view = _screen(name, looking)
    unlisted = looking.role == "organiser" if name == "sign_in" else view in ("sign_in", "kept_out")
    unlisted |= name == "send" and not looking.takes_part

    def show() -> None:
        import_module(f"dashboard.screens.{view}").show()

    # No icons: Streamlit would fetch them from the internet.
    return st.Page(
        show,
        title=title,
        url_path=name.replace("_", "-"),
        default=name == "night",
        visibility="hidden" if unlisted else "visible",
    )


def _beside(name: str) -> str:
    return Path(__file__).with_name(name).read_text("utf-8")


def _main() -> None:
    looking = viewer()
    titles = TITLES | {"sign_in": "Sign in"}
    if looking.role == "organiser":
        titles["inbox"] = inbox_title()
    in_order = sorted(titles, key=lambda name: name in (*_FOR_THE_ORGANISER, "sign_in"))
    pages = {name: _page(name, titles[name], looking) for name in in_order}
    register(pages)
    page = st.navigation(list(pages.values()), position="top")
    st.logo(_beside("logo.svg"), size="large")
    st.html(f"<style>{_beside('style.css')}{asset('cards.css')}</style>")
    script = f"<script data-navigation>{_beside('navigation.js')}</script>"
    st.html(script, unsafe_allow_javascript=True)
    if done := st.session_state.pop("done", None):
        st.toast(plain(done))
    warn_of_old_invitation()
    if looking.role == "organiser":
        warn_of_failed_backup()
    wait_for_upgrade()
    with writing.page():
        keep_cookie()
        page.run()


st.set_page_config(page_title="floorcall", page_icon="♠️", layout="wide")
try:
    _main()
except FloorcallError as error:
    st.error(plain(error.message))

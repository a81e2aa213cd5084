"""The dashboard's entry: Streamlit runs this file for every page."""

from importlib import import_module
from pathlib import Path

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from auditor.errors import FloorcallError
from auditor.html.pages import asset
from dashboard import writing
from dashboard.session import is_organiser
from dashboard.upgrading import wait_for_upgrade
from dashboard.widgets import TITLES, plain, register

_FOR_THE_ORGANISER = ("importing", "settings")


def _page(name: str, title: str, organiser: bool) -> StreamlitPage:
    """A visitor who follows a link to one of the organiser's pages is asked to sign in."""
    view = "sign_in" if name in _FOR_THE_ORGANISER and not organiser else name
    unlisted = organiser if name == "sign_in" else view != name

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
    organiser = is_organiser()
    titles = TITLES | {"sign_in": "Sign in"}
    in_order = sorted(titles, key=lambda name: name in (*_FOR_THE_ORGANISER, "sign_in"))
    pages = {name: _page(name, titles[name], organiser) for name in in_order}
    register(pages)
    page = st.navigation(list(pages.values()), position="top")
    st.logo(_beside("logo.svg"), size="large")
    st.html(f"<style>{_beside('style.css')}{asset('cards.css')}</style>")
    script = f"<script data-navigation>{_beside('navigation.js')}</script>"
    st.html(script, unsafe_allow_javascript=True)
    if done := st.session_state.pop("done", None):
        st.toast(plain(done))
    wait_for_upgrade()
    with writing.page():
        page.run()


st.set_page_config(page_title="floorcall", page_icon="♠️", layout="wide")
try:
    _main()
except FloorcallError as error:
    st.error(plain(error.message))

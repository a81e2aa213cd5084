"""The dashboard's entry: Streamlit runs this file for every page."""

from importlib import import_module
from pathlib import Path
from typing import Any

import streamlit as st

from auditor.errors import FloorcallError
from dashboard.session import is_organiser
from dashboard.widgets import plain, register


def _page(name: str, title: str) -> Any:
    def show() -> None:
        import_module(f"dashboard.views.{name}").show()

    # No icons: Streamlit would fetch them from the internet.
    return st.Page(show, title=title, url_path=name.replace("_", "-"), default=name == "night")


def _main() -> None:
    organiser = is_organiser()
    titles = {"night": "Night", "league": "League", "players": "Players", "hand": "Replayer", "disputes": "Disputes"}
    titles["fair_play"] = "Fair play"
    titles |= {"importing": "Import", "settings": "Settings"} if organiser else {"sign_in": "Sign in"}
    pages = {name: _page(name, title) for name, title in titles.items()}
    register(pages)
    page = st.navigation(list(pages.values()), position="top")
    st.html(Path(__file__).with_name("style.css"))
    if done := st.session_state.pop("done", None):
        st.toast(plain(done))
    page.run()


st.set_page_config(page_title="floorcall", page_icon="♠️", layout="wide")
try:
    _main()
except FloorcallError as error:
    st.error(plain(error))

"""Into the demo league, and out of it again."""

import tomllib
from datetime import datetime
from importlib.resources import files

import streamlit as st

from auditor.errors import FloorcallError
from auditor.intake.demo import load_demo
from auditor.league.book import Book
from auditor.league.season.league_file import league_path
from auditor.rules.editing import own_rules_path
from auditor.store.database import database_path, writing
from dashboard.session import finish, is_organiser, organiser_only, query
from dashboard.widgets import go_to


@query
def _is_demo(book: Book) -> bool:
    author = tomllib.loads(files("samples").joinpath("league/organiser.toml").read_text("utf-8"))["author"]
    return any(entry.author == author for entry in book.journal.entries[:1])


def offer_demo() -> None:
    if league_path(database_path()).exists():  # the demo has a league file of its own
        return
    if st.button("Try the demo league", help="Invented players and logs. One click takes them out again."):
        organiser_only()
        with st.spinner("Auditing the demo league"):
            load_demo(database_path())
        finish("The demo league is loaded.")


def offer_to_leave_demo() -> None:
    if not (is_organiser() and _is_demo()):
        return
    with st.container(horizontal=True, vertical_alignment="center", key="demo"):
        st.markdown("This is the demo league. Its players and hands are invented.", width="stretch")
        leave = st.button("Start my own league")
    if leave:
        st.session_state["done"] = f'Your league is empty. The demo is kept in the folder "{_set_aside()}".'
        st.session_state.pop("imported", None)
        go_to("importing")


def _set_aside() -> str:
    """Nothing is deleted, since real nights may have been added to the demo. The password stays."""
    database = database_path()
    with writing(database):  # waits for any import, and leaves everything in the one file
        pass
    folder = database.with_name(f"demo {datetime.now():%Y-%m-%d %H.%M.%S}")
    try:
        folder.mkdir()
        for path in (database, league_path(database), own_rules_path(database)):
            if path.exists():
                path.rename(folder / path.name)
    except OSError as error:
        raise FloorcallError(f"{folder}: {error.strerror}") from None
    return folder.name

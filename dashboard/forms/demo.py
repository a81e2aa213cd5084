"""Into the demo league, and out of it again."""

from pathlib import Path

import streamlit as st

from auditor.intake.demo import is_demo, leave_demo, load_demo, own_files
from auditor.intake.replacing import bring_in
from auditor.league.league import League
from auditor.league.league_file import league_path
from auditor.store.database import database_path
from auditor.views.leaving import listed_files
from auditor.views.wording import file_name
from dashboard import writing
from dashboard.session import is_organiser, query
from dashboard.widgets import go_to
from dashboard.writing import Act, Done, Question

_is_demo = query(is_demo)


@query
def _own_names(league: League) -> list[str]:
    own = own_files(league.database)
    return [file_name(file.name) for file in listed_files(league) if file.source in own]


def offer_demo() -> None:
    def load() -> Done:
        writing.progress(0, 1, "Checking the demo league's hands")
        load_demo(database_path())
        return Done("The demo league is loaded.", undo=False)

    if not league_path(database_path()).exists():  # the demo has a league file of its own
        explained = "Invented players and logs, which you can leave at any time."
        writing.button("Try the demo league", Act(load, alone=True, then=_to_night), key="demo", help=explained)


def offer_to_leave_demo() -> None:
    if not (is_organiser() and _is_demo()):
        return
    with st.container(horizontal=True, vertical_alignment="center", key="demo"):
        st.markdown("This is the demo league. Its players and hands are invented.", width="stretch")
        writing.button("Start my own league", Act(_leave, ask=_ask, alone=True, then=_to_night), key="leave-demo")


def _to_night() -> None:
    go_to("night")


def _ask() -> Question:
    lines = ["The demo's nights, players and settings are set aside, with any changes that you made to them."]
    if own := _own_names():
        lines.append(f"What you added stays, with your answers and rulings: {', '.join(own)}.")
    return Question("Leave the demo?", lines, "Leave the demo")


def _leave() -> Done:
    kept = "What you added is still here." if _own_names() else "Your league is empty."
    folder = leave_demo(database_path())
    return Done(f"You have left the demo. {kept}", undo=going_back(folder))


def going_back(folder: Path) -> Act:
    """Undoes the replacing of a whole league, which was set aside in this folder."""

    def go_back() -> Done:
        bring_in(database_path(), folder, "undone")
        return Done("The league is as it was before.", undo=False)

    return Act(go_back, alone=True)

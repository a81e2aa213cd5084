"""The rulings that were kept from the table, on their night's page."""

from collections.abc import Collection
from datetime import date
from functools import partial

import streamlit as st

from auditor.league.actions.keeping import kept_rulings
from auditor.league.undoing import void
from auditor.views.night import night_title
from dashboard import writing
from dashboard.live.answers import show_answer
from dashboard.session import is_organiser, query
from dashboard.widgets import address, anchor, joined, line, night_link
from dashboard.writing import Act

_PLACE = "kept"
_kept = query(kept_rulings)


def nights_with_no_game(played: Collection[date | None]) -> list[date]:
    """Those that have a kept ruling, the latest first."""
    return sorted({each.night for each in _kept() if each.night not in played}, reverse=True)


def point_to(nights: Collection[date]) -> None:
    if nights:
        links = (night_link(night_title([night]), night) for night in nights)
        line("Rulings are kept, with no game entered yet, for", joined(*links, by=", "))


def show_night_with_no_game(night: date) -> None:
    st.title(night_title([night]))
    enter = anchor("Add its log or its results", address("importing")) if is_organiser() else ""
    line("No game is entered for this night yet.", enter)
    line(anchor("All nights", address("night", night="all")))
    show_kept(night)


def show_kept(night: date | None) -> None:
    writing.outcome(_PLACE)
    rulings = [each for each in _kept() if each.night == night]
    if rulings:
        st.subheader("Rulings at the table")
    for kept in rulings:
        show_answer(kept.words.headline, kept.words.detail, kept.words.cited)
        with st.container(horizontal=True, vertical_alignment="center"):
            line(anchor("Step through, or share" if kept.case else "Share", address("live", kept=kept.number)))
            act = Act(partial(void, numbers=[kept.number]), done="The ruling is removed from its night.")
            writing.button("Remove", act, key=f"remove-kept-{kept.number}", place=_PLACE, type="tertiary")

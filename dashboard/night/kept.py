"""The rulings that were kept from the table, on their night's page."""

from collections.abc import Collection
from datetime import date, tzinfo
from functools import partial

import streamlit as st

from auditor.league.actions.keeping import kept_rulings
from auditor.league.journal import KeptRuling
from auditor.league.league import League
from auditor.league.undoing import void
from auditor.store.games import clock, local, night_of
from auditor.views.night import night_title
from dashboard import writing
from dashboard.live.answers import show_answer
from dashboard.session import is_organiser, query
from dashboard.widgets import address, anchor, joined, line, night_link, plain
from dashboard.writing import Act

_PLACE = "kept"
_kept = query(kept_rulings)


@query
def _reminders(league: League) -> dict[int, str]:
    return {kept.number: reminder(kept, league.zone) for kept in kept_rulings(league)}


def reminder(kept: KeptRuling, zone: tzinfo | None) -> str:
    """When it was kept, and the hand, by which to tell it from the night's other rulings."""
    when = []
    if kept.made_at and night_of(kept.made_at, zone) == kept.night:  # a later day's time would mislead
        when.append(clock(local(kept.made_at, zone), kept.night))
    hand = [line.strip() for line in kept.case.text.splitlines() if line.strip()] if kept.case else []
    return " · ".join([*when, *hand])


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
        st.caption(plain(_reminders().get(kept.number, "")))
        show_answer(kept.words.headline, kept.words.detail, kept.words.cited)
        with st.container(horizontal=True, vertical_alignment="center"):
            label, step = ("Step through, or share", 0) if kept.case else ("Share", None)
            line(anchor(label, address("live", kept=kept.number, step=step)))
            act = Act(partial(void, numbers=[kept.number]), done="The ruling is removed from its night.")
            writing.button("Remove", act, key=f"remove-kept-{kept.number}", place=_PLACE, type="tertiary")

"""The row under an answer: keep it with its night, share it, or step through it."""

from collections.abc import Callable, Mapping
from datetime import UTC, date, datetime
from hashlib import sha256

import streamlit as st

from auditor.league.actions.keeping import keep_ruling, kept_rulings, tonight
from auditor.league.league import League
from auditor.live.passing_on import Case, Words
from auditor.views.night import night_title
from dashboard import writing
from dashboard.links import outgoing
from dashboard.session import is_organiser, query
from dashboard.widgets import link
from dashboard.writing import Act, Done

_PLACE = "keeping"


@query
def _kept_tonight(league: League, _minute: str) -> list[tuple[Words, Case | None]]:
    """The minute is given so that the answer is not remembered into the next night."""
    return [(each.words, each.case) for each in kept_rulings(league) if each.night == tonight(league)]


def offer(words: Words, case: Case | None = None, *, replay: bool = True) -> None:
    """An answer that is about no hand has no `case`, and can only be kept."""
    writing.outcome(_PLACE)
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        key = sha256(repr((words, case)).encode()).hexdigest()[:16]
        if is_organiser() and (words, case) in _kept_tonight(f"{datetime.now(UTC):%F %R}"):
            st.button("Kept", f"kept-{key}", disabled=True)
        else:
            act = keeping(words, case, tonight)
            writing.button("Keep", act, key=f"keep-{key}", place=_PLACE, help="On tonight's page, in these words.")
        if case and case.fits_a_link:
            offer_link(case.query)
            if replay:
                link("live", "Step through", step=0, **case.query)
        elif case:
            st.caption("This hand is too long for a link. Once the organiser keeps it, it has a link and a replay.")


def keeping(words: Words, case: Case | None, night_in: Callable[[League], date]) -> Act:
    def keep(league: League) -> Done:
        night = night_in(league)
        if keep_ruling(league, night, words, case):
            return Done(f"The ruling is kept on the Night page of {night_title([night])}.")
        return Done(f"The ruling is already kept with {night_title([night])}.", undo=False)

    return Act(keep)


def offer_link(asked: Mapping[str, object]) -> None:
    links = outgoing()
    with st.popover("Share"):
        st.code(links.to("live", **asked), language=None, wrap_lines=True)
        if links.only_here:
            st.caption("Only this computer can open this link, until the league is shared in Settings.")
        elif links.invitation:
            st.caption("This link holds the league's invitation, so send it only to the players.")
        else:
            st.caption("Copy it with the button in its top right corner.")

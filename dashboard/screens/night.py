"""One night, guided from its logs to its payments, and the list of all nights."""

from collections.abc import Collection
from datetime import date
from functools import partial
from pathlib import Path

import streamlit as st

from auditor.league.league import League
from auditor.league.results.model import Result
from auditor.views.night import Night, night_report, night_title, nights
from auditor.views.night_progress import NightProgress, nights_progress
from auditor.views.owing import Owing, how_to_settle, owing
from dashboard import writing
from dashboard.forms.demo import offer_to_leave_demo
from dashboard.forms.first_run import offer_season
from dashboard.forms.logs import add_logs, unread_files, what_was_added
from dashboard.inbox.gaps import show_missing_logs
from dashboard.money.night import night_payments
from dashboard.night.arriving import follow_arrivals
from dashboard.night.details import show_details
from dashboard.night.kept import nights_with_no_game, point_to, show_kept, show_night_with_no_game
from dashboard.night.listing import show_nights
from dashboard.night.questions import show_questions
from dashboard.night.sharing import show_sharing
from dashboard.night.steps import PLACE, TITLES, Unsaved, step_bar, step_button
from dashboard.night.verdict import show_verdict
from dashboard.screens.importing import welcome
from dashboard.session import is_organiser, query
from dashboard.widgets import address, anchor, line, night_link, plain, table

_FOR_EVERYONE = ("verdict", "share", "payments")
_nights = query(nights)


@query
def _night(league: League, keys: tuple[str, ...]) -> Night:
    return night_report(league, keys)


@query
def _progress(league: League, keys: tuple[str, ...]) -> NightProgress:
    return nights_progress(league, [keys])[0]


def _day_asked_for(days: Collection[date | None]) -> date | None:
    return next((day for day in days if str(day) == st.query_params.get("night")), next(iter(days)))


def _news() -> str:
    """For someone who is typing, and whose page therefore stays as it is."""
    found = _nights()
    if not found:
        return "The league's logs have changed."
    verdict = _progress(tuple(found[_day_asked_for(found)])).verdict
    return f"Now: {verdict.headline.capitalize()}. {verdict.text}"


def show() -> None:
    follow_arrivals(_news)
    found = _nights()
    waiting = nights_with_no_game(found)
    if asked := next((day for day in waiting if str(day) == st.query_params.get("night")), None):
        show_night_with_no_game(asked)
        return
    point_to(waiting if st.query_params.get("night") == "all" or not found else _later(waiting, found))
    if not found:
        welcome()
        return
    st.html(Path(__file__).parents[1] / "night" / "night.css")
    offer_to_leave_demo()
    if st.query_params.get("night") == "all":
        show_nights()
        return
    day = _day_asked_for(found)
    keys = tuple(found[day])
    night = _progress(keys)
    _heading(day, list(found))
    steps = (*TITLES, "details") if is_organiser() else _FOR_EVERYONE
    step = st.query_params.get("step", "")
    if step not in steps:
        step = "questions" if night.questions and is_organiser() and not night.verdict.may_go_on else "verdict"
    bar = st.container(key="steps")
    with st.container():  # of one piece, so that what comes and goes in it does not move the fields below
        what_was_added()
        writing.outcome(PLACE)
        if step not in ("questions", "details"):
            offer_season(day)
    unsaved = _show_step(step, night, keys)
    with bar:
        step_bar(night, step, unsaved, steps)


def _later(waiting: list[date], played: Collection[date | None]) -> list[date]:
    """Those after the latest game. The list of all nights has the rest."""
    return [night for night in waiting if all(night > day for day in played if day)]


def _heading(day: date | None, days: list[date | None]) -> None:
    """`days` has the latest first."""
    st.title(night_title([day] if day else []))
    at = days.index(day)
    links = [night_link("← Earlier", earlier) for earlier in days[at + 1 : at + 2]]
    links += [anchor("All nights", address("night", night="all"))]
    links += [night_link("Later →", later) for later in days[:at][-1:]]
    if is_organiser():
        links.append(anchor("Add a night", address("importing")))
    with st.container(key="other-nights"):
        line(*links)


def _show_step(step: str, night: NightProgress, keys: tuple[str, ...]) -> Unsaved | None:
    if step == "questions":
        return show_questions(night)
    if step == "details":
        return show_details(night)
    if step == "logs":
        _logs(night, keys)
    elif step == "verdict":
        show_verdict(night, _night(keys))
        show_kept(night.day)
    elif step == "share":
        show_sharing(night, _night(keys))
    else:
        _payments(night)
    return None


def _logs(night: NightProgress, keys: tuple[str, ...]) -> None:
    unread_files(keys)
    show_missing_logs(keys)
    st.subheader("This night's files")
    files = [{"file": each.file, "kind": each.kind.capitalize()} for each in _night(keys).sources]
    table({"file": "File", "kind": "What it is"}, files)
    add_logs()
    with st.container(horizontal=True):
        step_button("Next", night.day, "questions" if night.questions else "verdict", type="primary")
        step_button("Join or part rooms, or change the details", night.day, "details")


def _payments(night: NightProgress) -> None:
    for result in night.results:
        st.subheader(plain(result.title) if len(night.results) > 1 else "Who pays whom")
        night_payments(result.game)
        if is_organiser():
            _ways_on(result)


def _ways_on(result: Result) -> None:
    state = owing(result)
    if advice := how_to_settle(result):
        st.caption(advice)
    button = partial(step_button, day=result.day, query={"game": result.game})
    with st.container(horizontal=True):
        if result.unruled_debts:
            button("Make the ruling", step="verdict", key=f"to-rule-{result.game}")
        if state not in (Owing.LISTED, Owing.PLACES_UNKNOWN):
            label = "Settle it privately" if state == Owing.PAID_BY_SITE else "Say what it was played for"
            button(label, step="details", key=f"to-price-{result.game}")

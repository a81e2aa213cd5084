"""Adding logs: the place to drop them, what came of it, and the files that could not be read."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from functools import partial

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from auditor.errors import FloorcallError
from auditor.intake.adding import Added, Unplaced, add_files, take_back
from auditor.intake.claims import claim_results
from auditor.intake.files import File
from auditor.league.league import League
from auditor.league.left_out import ignore_file
from auditor.report import Refusal
from auditor.rules.editing import rule_titles, rules_named
from auditor.store.database import database_path
from auditor.views.verdict import Verdicts
from auditor.views.wording import count, file_name
from dashboard import writing
from dashboard.session import is_organiser, query
from dashboard.widgets import address, anchor, go_to, joined, line, night_link, plain
from dashboard.writing import Act, Done, Question
from parser.text import printable

HOW_TO_GET_A_LOG = """
**PokerNow.** In the game, open *Log / Ledger* and choose *Download Full Log*. Add the ledger too, if you have it.
If you played in several rooms, add the log of each.

**PokerStars.** Before playing, tick *Save My Hand History* under *Settings → Playing History*, in English. That page
also opens the folder. A file holds only its owner's hands, so ask whoever lasted longest.

**888poker.** Have the app save your hand histories, and add the text file of each table.
"""
_PLACE = "logs"
_NIGHTS_LINKED = 12


def uploaded(upload: UploadedFile) -> File:
    return File(printable(upload.name), upload.getvalue(), named=True)


def add_logs(key: str = "logs", *, explained: bool = False) -> None:
    """Files are audited as soon as they are dropped, and the latest of their nights opens."""
    if not is_organiser():
        return
    results: list[Added] = []
    # A ledger that came before its log is tried again. Unnamed, it does not count against a night that it is not of.
    earlier: Added | None = st.session_state.get("added")
    waiting = [each.file._replace(named=False) for each in earlier.unplaced] if earlier else []

    def add() -> Done:
        house = rules_named(database_path(), rules.value) if rules.value else None
        added = add_files(database_path(), [*map(uploaded, uploads.value), *waiting], house, checking)
        results.append(added)
        undo = Act(partial(_take_back, added), alone=True, then=_forget)
        said = _summary(added)
        if not added.changed_anything:
            return Done(said, undo=False, in_vain=not added.games)
        return Done(said, undo=undo, in_vain=not added.games, record=said)

    def ask() -> Question | None:
        if not rules.value:
            return None
        lines = [f"These files, and any of them that you added before, will be judged by: {titles[rules.value]}."]
        return Question("Judge them by other rules than the season's?", lines, "Add them")

    def show_the_night() -> None:
        st.session_state["added"] = added = results[-1]
        st.session_state["added_shown_with"] = None
        if added.games:
            go_to("night", night=added.games[-1].day)

    with writing.form(key, place=_PLACE, live=True) as form:
        uploads = form.field(
            st.file_uploader,
            "Drop a night's logs here, with any ledgers or summaries. A zip of them will do too.",
            accept_multiple_files=True,
            required=True,
            act=Act(add, ask=ask, alone=True, then=show_the_night),
        )
        with st.expander("How to get a log, and which rules judge it", expanded=explained):
            st.markdown(HOW_TO_GET_A_LOG)
            titles = {"": "The season's rules, or else the site's own"} | rule_titles(database_path())
            rules = form.field(st.selectbox, "Judge the next files by", list(titles), format_func=titles.get, width=420)


def checking(done: int, total: int) -> None:
    writing.progress(done, total, f"Checked {done:,} of {total:,} hands")


def _summary(added: Added) -> str:
    games = count(len(added.games), "game")
    if added.hands:
        said = f"Added {count(added.hands, 'hand')} in {games}."
    elif added.former_rules:
        said = f"Judged {games} again, by other rules than before."
    elif added.new_sources:
        said = f"Added {count(len(added.new_sources), 'file')} to {games}, with no new hands."
    elif added.games:
        said = "These files were added before, so nothing is counted twice."
    else:
        said = "No game was added." if added.unplaced or added.unread else "No poker log was found in these files."
    if added.unread:
        said += f" {count(len(added.unread), 'file')} could not be read."
    if added.changed_anything and any(game.posted for game in added.games):
        said += " What was posted stands until you accept a correction."
    return said


def _take_back(added: Added) -> Done:
    take_back(database_path(), added)
    return Done("The files are taken out again.", undo=False, record="Took out the files that were just added.")


def _forget() -> None:
    st.session_state.pop("added", None)


@query
def _left_out(league: League, keys: tuple[str, ...]) -> list[Refusal]:
    """By their whole names, which the night's report withholds."""
    return Verdicts(league, (), ()).files(keys)


def what_was_added() -> None:
    """What the last drop did, until the organiser goes to another night."""
    writing.outcome(_PLACE)
    added: Added | None = st.session_state.get("added")
    if added is None or not is_organiser():
        return
    here = (st.context.url, st.query_params.get("night"))
    if st.session_state["added_shown_with"] not in (None, here):
        _forget()
        return
    st.session_state["added_shown_with"] = here
    days = list(dict.fromkeys(game.day for game in added.games))
    if len(days) > 1:
        links = [night_link(f"{day:%d %b %Y}" if day else "no date", day) for day in days[-_NIGHTS_LINKED:]]
        line(f"The files hold {len(days)} nights. The latest:", joined(*reversed(links), by=" · "))
    if added.games:
        _point_to_unread(days[-1])
    else:
        for refusal in added.unread:
            st.error(_refusal(refusal))
    for each in added.unplaced:
        _offer_to_place(each, added)
    if added.skipped:
        with st.expander(f"Skipped {count(len(added.skipped), 'file')} with no hands", expanded=not added.games):
            for refusal in added.skipped:
                st.caption(_refusal(refusal))


@query
def _keys_of(league: League, day: date | None) -> tuple[str, ...]:
    return tuple(key for key, game in league.games.items() if game.day == day)


def _point_to_unread(day: date | None) -> None:
    names = [file_name(refusal.file) for refusal in _left_out(_keys_of(day))]
    if names and st.query_params.get("step") != "logs":
        look = anchor("See why, or set it aside", address("night", night=str(day), step="logs"))
        line(f"Not read, so the night is not fully checked: {', '.join(names)}.", look)


def _refusal(refusal: Refusal) -> str:
    at = "" if refusal.skipped or not refusal.line else f", line {refusal.line}"
    return f"**{plain(file_name(refusal.file) + at)}**: {plain(refusal.reason)}"


def _offer_to_place(unplaced: Unplaced, added: Added) -> None:
    name = unplaced.file.name
    days = []

    def make_a_night(league: League) -> None:
        key = claim_results(league, unplaced.file, None, None)
        days.append(league.reopened().games[key].day)
        with suppress(FloorcallError):  # it was left out only if it came with logs
            ignore_file(league.reopened(), name)

    def show_the_night() -> None:
        st.session_state["added"] = added._replace(unplaced=[each for each in added.unplaced if each != unplaced])
        st.session_state["added_shown_with"] = None
        go_to("night", night=days[-1])

    with st.container(border=True):
        st.markdown(f"**{plain(file_name(name))}**: {plain(unplaced.reason)}")
        if unplaced.kind == "ledger":
            act = Act(make_a_night, "Made a night of the ledger. Its hands are not checked.", then=show_the_night)
            writing.button("There is no log: use the ledger alone", act, key=f"ledger-{name}", place=_PLACE)
        else:
            st.caption("A game with no log is entered on the Import page, under “A game played live”.")


def unread_files(keys: Sequence[str]) -> None:
    """The files that came with these games and were not read. Until they are, the night is not fully checked."""
    if not is_organiser():
        return
    writing.outcome("unread")
    for refusal in _left_out(tuple(keys)):
        with st.container(horizontal=True, vertical_alignment="center", border=True):
            st.markdown(f"Not read: {_refusal(refusal)}", width="stretch")
            act = Act(partial(ignore_file, name=refusal.file), f"{file_name(refusal.file)} is set aside.")
            writing.button("It holds no missing hands", act, key=f"ignore-{refusal.file}", place="unread")

"""The watched folders, and which of the tables in them are the league's."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import streamlit as st

from auditor.errors import FloorcallError
from auditor.intake.watching import choosing
from auditor.intake.watching.folders import checked_folder, survey
from auditor.intake.watching.tables import Table
from auditor.service.settings import TableChoice, change_settings, read_settings
from auditor.store.database import database_path
from auditor.views.wording import count
from dashboard import writing
from dashboard.refreshing import keep_up_to_date
from dashboard.widgets import line, note, plain
from dashboard.writing import Act, Done, FieldError, Question

PLACE = "watching"
_SHOWN = 10
_WHAT_GOES = "The hands and ledgers that were picked up are removed from the league. The files in the folder stay."


def _tables_found() -> list[Table]:
    return choosing.distinct_tables(survey(read_settings(database_path()).watched_folders, database_path()))


def tables_waiting() -> list[Table]:
    return choosing.waiting_tables(database_path())


def ask_about_tables(waiting: Sequence[Table]) -> None:
    st.subheader("Is this table the league's?")
    _list(waiting, "No table is waiting.", "waiting")
    if waiting[1:]:
        every = f"all {len(waiting):,} tables"
        question = Question(f"Keep out {every}?", ["Any of them can be counted later, in Settings."], "Keep them out")
        act = _answer(partial(_keep_out, *waiting), question)
        writing.button(f"No to {every}", act, key="no-to-all", place=PLACE)


def edit_watching() -> None:
    settings = read_settings(database_path())
    if settings.watched_folders:
        keep_up_to_date(lambda: {table.key for table in _tables_found()}, lambda: "The folders' tables have changed.")
    st.write(
        "While the dashboard runs, it can audit PokerStars' hands as they are played, and pick up PokerNow logs and "
        "ledgers as you download them. Nothing of a table is stored or shown until you confirm it as the league's."
    )
    writing.outcome(PLACE)
    _folders(settings.watched_folders)
    tables, choices = _tables_found(), settings.table_choices
    if settings.watched_folders:
        ask_about_tables([table for table in tables if table.choice(choices) is None])
    _confirmed(choices, [table for table in tables if table.choice(choices) and table.marks.isdisjoint(choices)])
    if kept_out := [table for table in tables if table.choice(choices) is False]:
        with st.expander("Tables that you have kept out"):
            _list(kept_out, "", "kept-out")


def _folders(folders: Sequence[str]) -> None:
    def add() -> Done:
        try:
            folder = checked_folder(typed.value)
        except FloorcallError as error:
            raise FieldError(typed, error.reason[0].upper() + error.reason[1:]) from None
        return _watch(folder)

    for folder in folders:
        with st.container(horizontal=True, vertical_alignment="center", border=True):
            line(folder, note("" if Path(folder).is_dir() else "This folder cannot be found just now."))
            act = Act(partial(_stop_watching, folder), alone=True)
            writing.button("Stop watching", act, key=f"unwatch-{folder}", place=PLACE)
    with writing.form("watch", place=PLACE) as form:
        help = "On the computer that runs floorcall. PokerStars names its own under Settings, Playing History."
        typed = form.field(st.text_input, "Folder to watch", placeholder="~/Downloads", help=help, required=True)
        form.submit("Watch this folder", Act(add, alone=True))


def _watch(folder: str) -> Done:
    change_settings(database_path(), watched_folders=lambda folders: tuple(dict.fromkeys([*folders, folder])))
    return Done(f"Watching {folder}.", undo=False)


def _stop_watching(folder: str) -> Done:
    change_settings(database_path(), watched_folders=lambda folders: [each for each in folders if each != folder])
    return Done(f"No longer watching {folder}. Its games stay.", undo=Act(partial(_watch, folder), alone=True))


def _list(tables: Sequence[Table], if_none: str, name: str) -> None:
    if not tables:
        st.caption(if_none)
    if tables[_SHOWN:]:
        wanted = st.text_input("Find a table", placeholder="A club, a player or a night", key=f"find-{name}", width=340)
        tables = [each for each in tables if wanted.casefold() in f"{choosing.label(each)} {each.who}".casefold()]
        st.caption(f"The latest {min(len(tables), _SHOWN)} of {len(tables):,}.")
    for table in tables[:_SHOWN]:
        with st.container(border=True):
            line(choosing.label(table), note(f"{count(table.hands, 'hand')} so far, starting with {table.who}"))
            with st.container(horizontal=True):
                _answers(table, may_keep_out=name == "waiting")


def _answer(do: Callable[[], Done], ask: Question | None = None) -> Act:
    """The page is run again, since the menu counts the waiting tables before the act is over."""
    return Act(do, ask=ask, alone=True, then=st.rerun)


def _answers(table: Table, *, may_keep_out: bool) -> None:
    act = _answer(partial(_confirm, table, whole_club=False))
    writing.button("Yes, count it", act, key=f"confirm-{table.key}", place=PLACE, type="primary")
    if table.club:
        act = _answer(partial(_confirm, table, whole_club=True))
        writing.button(plain(f"Yes, and all of {table.club} from then on"), act, key=f"club-{table.key}", place=PLACE)
    if may_keep_out:
        writing.button("No", _answer(partial(_keep_out, table)), key=f"no-{table.key}", place=PLACE)


def _confirmed(choices: dict[str, TableChoice], through_club: Sequence[Table]) -> None:
    confirmed = [(key, choice) for key, choice in reversed(choices.items()) if choice.counts]
    if not confirmed:
        return
    st.subheader("The league's tables")
    clubs_first = sorted(confirmed, key=lambda pair: pair[1].since is None)
    rows = [(key, choice.title, partial(_take_back, key)) for key, choice in clubs_first]
    rows += [(table.key, choosing.label(table), partial(_keep_out, table)) for table in through_club]
    if rows[_SHOWN:]:
        wanted = st.text_input("Find one of them", placeholder="A name or a night", width=340).casefold()
        rows = [row for row in rows if wanted in row[1].casefold()]
        st.caption(f"{min(len(rows), _SHOWN)} of {len(rows):,}.")
    for key, title, take_back in rows[:_SHOWN]:
        with st.container(horizontal=True, vertical_alignment="center", border=True):
            line(title)
            act = _answer(take_back, Question("Take this back?", [title, _WHAT_GOES], "Take it back"))
            writing.button("Take back", act, key=f"take-back-{key}", place=PLACE)


def _confirm(table: Table, *, whole_club: bool) -> Done:
    choosing.confirm(database_path(), table, whole_club=whole_club)
    record = f"Confirmed as the league's: {choosing.label(table)}{', and its club from then on' if whole_club else ''}."
    return Done("Confirmed. Its hands show on the night's page in a moment.", undo=False, record=record)


def _keep_out(*tables: Table) -> Done:
    choosing.keep_out(database_path(), *tables)
    said = f"Kept {count(len(tables), 'watched table')} out of the league."
    return Done(said, undo=False, record=said)


def _take_back(key: str) -> Done:
    choosing.take_back(database_path(), key)
    return Done(
        "Taken back. What was picked up of it is removed.", undo=False, record="Took back a watched table or club."
    )

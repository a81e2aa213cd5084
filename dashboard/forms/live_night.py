"""A game that was played live, typed in or taken from a sheet. It has no hands to check."""

import csv
import io
from collections.abc import Iterable, Mapping, Sequence
from datetime import date, datetime
from typing import Any

import streamlit as st

from auditor.errors import FloorcallError
from auditor.intake.claims import claim_results, results_among
from auditor.intake.files import File, unpack
from auditor.league.actions.sheets import live_key
from auditor.league.league import League
from auditor.league.user_input import read_money
from auditor.views.leaving import games_leaving
from dashboard import writing
from dashboard.forms.logs import uploaded
from dashboard.forms.people import known_names
from dashboard.forms.saving import ask_day, ask_text
from dashboard.session import query
from dashboard.widgets import go_to
from dashboard.writing import Act, Done, Field, FieldError, Form, Question
from parser.money import exact, format_money

_TOURNAMENT, _CASH, _SHEET = _WAYS = ("A tournament", "A cash game", "From a spreadsheet")
_CASH_COLUMNS = ("Player", "Bought in", "Cashed out")


@query
def _replaced(league: League, day: date, title: str) -> list[str]:
    """A title names one game of its day."""
    key = live_key(day, title)
    return games_leaving(league.results([key], check=False)) if title and key in league.games else []


def enter_live_night() -> None:
    way = st.radio("What was played", _WAYS, horizontal=True, key="live-way")

    def add(league: League) -> Done:
        another = not (title.value and live_key(day.value, title.value) in league.games)
        try:
            sheet = results_among(unpack(results.value))
            key = claim_results(league, sheet, None, day.value, title.value, new_players=new.value, another=another)
        except FloorcallError as error:
            raise FieldError(results, error.message if way == _SHEET else error.reason) from None
        return Done(f"Added {league.reopened().games[key].label}. It has no log, so its hands are not checked.")

    def ask() -> Question | None:
        if not (lines := _replaced(day.value, title.value)):
            return None
        advice = "These results take its place. To keep both, cancel and give this game another title."
        return Question("Replace the game of that title?", [*lines, advice], "Replace it")

    with writing.form(f"live-{way}", place="logs") as form:
        results = _ask_results(form, way)
        with st.container(horizontal=True):
            day = ask_day(form, "Day", date.today())
            title = ask_text(form, "Title, if it has one", "", max_chars=100, width=320)
        new = form.field(
            st.checkbox,
            "Similar names are new people",
            help="Otherwise a name close to a known one is taken for a slip, and refused.",
        )
        act = Act(add, ask=ask, why="Results entered again", then=lambda: go_to("night", night=day.value))
        form.submit("Add this game", act, type="primary")


def _ask_results(form: Form, way: str) -> Field:
    if way == _SHEET:
        label = "A CSV file or a workbook with a player column, and a place or a net column"
        return form.field(
            st.file_uploader, label, type=["csv", "txt", "xlsx", "xls", "ods"], required=True, read=uploaded
        )
    if way == _CASH:
        rows = [dict.fromkeys(_CASH_COLUMNS, "") for _ in range(6)]
        return form.table("Cash game", rows, read=_cash_sheet, num_rows="dynamic", hide_index=True, width=620)
    return form.field(
        st.multiselect,
        "The players in finishing order, winner first",
        known_names(),
        accept_new_options=True,
        placeholder="Choose or type each name",
        read=_finishing_order,
    )


def _finishing_order(order: Sequence[str]) -> File:
    return _sheet("Finishing order, typed in", ("place", "player"), list(enumerate(order, 1)))


def _cash_sheet(typed: Iterable[Mapping[str, Any]]) -> File:
    rows = []
    for row in typed:
        player, *cells = ((row.get(column) or "").strip() for column in _CASH_COLUMNS)
        if any(cells) and not player:
            raise FloorcallError("A row has money in it, but no player.")
        if player:
            paid, taken = (read_money(cell, player) if cell else 0 for cell in cells)
            rows.append((player, paid, taken))
    bought, cashed = sum(paid for _, paid, _ in rows), sum(taken for _, _, taken in rows)
    if bought != cashed:
        raise FloorcallError(
            f"{format_money(bought)} was bought in and {format_money(cashed)} cashed out. The two must be equal."
        )
    exact_rows = [(player, exact(paid), exact(taken)) for player, paid, taken in rows]
    return _sheet("Cash game, typed in", ("player", "buy-in", "cash-out"), exact_rows)


def _sheet(name: str, headings: Sequence[str], rows: Sequence[Sequence[object]]) -> File:
    if len(rows) < 2:
        raise FloorcallError("Name at least two players.")
    text = io.StringIO()
    entered = datetime.now().isoformat()  # files are known by their content, and two games can end alike
    csv.writer(text).writerows([(*headings, "entered at"), *((*row, entered) for row in rows)])
    return File(name, text.getvalue().encode(), named=True)

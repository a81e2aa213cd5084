"""What a game is, what it was played for, and the places that its logs leave open."""

import csv
import io
from datetime import date
from typing import Any, get_args

import streamlit as st

from auditor.intake.claims import claim_results
from auditor.intake.files import File
from auditor.league.actions import declare
from auditor.league.journal import Event
from auditor.league.league import League
from auditor.league.results.model import Result
from auditor.league.user_input import read_money, read_terms
from dashboard.forms.fields import ask_terms
from dashboard.forms.people import known_names
from dashboard.session import change, query
from dashboard.widgets import go_to, plain
from parser.money import exact
from parser.text import printable

_KINDS = {"tournament": "A tournament", "cash": "A cash game"}
_MOST_OPEN_PLACES = 20
_MOST_IN_CHOP = 6


@query
def _result(league: League, key: str) -> tuple[Result, tuple[str, ...]]:
    return league.results([key], check=False)[0], league.settings.venues


def declare_game(key: str, *, confirming: bool = False) -> None:
    """When `confirming`, the kind is recorded even if it was guessed rightly."""
    result, venues = _result(key)
    tournament = result.kind == "tournament"
    with st.form(f"declare-{key}", border=False):
        was = {name: getattr(result, name) for name in ("kind", "title", "venue", "event", "left_out")}
        if confirming:
            was["kind"] = None
        now: dict[str, Any] = {}
        with st.container(horizontal=True, vertical_alignment="bottom"):
            now["title"] = st.text_input("Title", result.title, width=280)
            now["kind"] = st.selectbox("It is", _KINDS, list(_KINDS).index(result.kind), _KINDS.__getitem__, width=170)
            if venues:
                now["venue"] = st.selectbox(
                    "Venue", venues, venues.index(result.venue) if result.venue in venues else None, width=200
                )
            if tournament:
                events = get_args(Event)
                now["event"] = st.selectbox(
                    "Event", events, events.index(result.event), lambda e: e.capitalize() or "Regular", width=170
                )
            now["left_out"] = st.checkbox("Leave out of the standings", result.left_out)
        terms = ask_terms(result.terms, key, tournament=tournament, cash=not tournament)
        places = _ask_places(result)
        chop = _ask_chop(result)
        if not st.form_submit_button("Confirm" if confirming else "Save", type="primary"):
            return
    facts = {name: value for name, value in now.items() if value not in (was[name], None)}

    def save(league: League) -> None:
        agreed = {account: read_money(text, "Chop") for account, text in chop.items() if text.strip()}
        changed = agreed != {person.key: amount for person, amount in result.chop.items()}
        declare(league, [key], terms=read_terms(terms), places=places, chop=agreed if changed else None, **facts)

    change(save, "Saved.")


def _ask_places(result: Result) -> dict[str, int]:
    open_places = [player for player in result.players if player.place_from in (None, "organiser")]
    if result.kind != "tournament" or not result.audited or not 0 < len(open_places) <= _MOST_OPEN_PLACES:
        return {}
    st.caption("Places that the logs do not show")
    changed: dict[str, int] = {}
    with st.container(horizontal=True):
        for player in open_places:
            account, name = player.person
            place = st.number_input(plain(name), 1, value=player.place, key=f"{result.game}-place-{account}", width=130)
            if place and place != player.place:
                changed[account] = place
    return changed


def _ask_chop(result: Result) -> dict[str, str]:
    if result.kind != "tournament" or not result.terms.buy_in:
        return {}
    st.caption("If the last players agreed to chop the prizes, what each of them takes")
    shares: dict[str, str] = {}
    with st.container(horizontal=True):
        for player in result.players[:_MOST_IN_CHOP]:
            account, name = player.person
            agreed = str(exact(result.chop[player.person])) if player.person in result.chop else ""
            shares[account] = st.text_input(plain(name), agreed, key=f"{result.game}-chop-{account}", width=130)
    return shares


def enter_live_night() -> None:
    with st.form("live", border=False):
        order = st.multiselect("The players in finishing order, winner first", known_names(), accept_new_options=True)
        upload = st.file_uploader("Or a CSV with a player column, and a place or net column", ["csv", "txt"])
        with st.container(horizontal=True, vertical_alignment="bottom"):
            day = st.date_input("Day", date.today(), width=170)
            title = st.text_input("Title, if there were several games that day", width=320)
        new = st.checkbox(
            "Similar names are new people", help="Otherwise a name close to a known one counts as a slip."
        )
        if not st.form_submit_button("Add this night", help="It is marked as not audited."):
            return
    if bool(upload) == (len(order) > 1):
        st.error("Either name at least two players, or choose a file.")
        return
    file = File(printable(upload.name), upload.getvalue(), named=True) if upload else _typed_results(order)
    change(
        lambda league: claim_results(league, file, None, day, title, new_players=new),
        "The night is added.",
        then=lambda: go_to("night", night=day),
    )


def _typed_results(order: list[str]) -> File:
    text = io.StringIO()
    csv.writer(text).writerows([("place", "player"), *enumerate(order, 1)])
    return File("finishing order", text.getvalue().encode(), named=True)

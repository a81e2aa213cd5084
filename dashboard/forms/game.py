"""What a game is, what it was played for, and whatever else its logs leave open."""

from collections.abc import Callable
from typing import Any, get_args

import streamlit as st

from auditor.league.actions import declare
from auditor.league.actions.chips import state_added
from auditor.league.journal import Event
from auditor.league.league import League
from auditor.league.results.ledger_nights import may_be_in_cents
from auditor.league.results.model import Result
from auditor.league.user_input import read_money, read_terms
from dashboard.forms.fields import (
    IN_CENTS,
    ask_added_chips,
    ask_field,
    ask_places,
    ask_rake_back,
    ask_terms,
    player_names,
)
from dashboard.session import query
from dashboard.widgets import plain
from dashboard.writing import Act, Field, Form
from parser.money import exact

_KINDS = {"tournament": "A tournament", "cash": "A cash game"}
_MOST_IN_CHOP = 10
_Changes = Callable[[], dict[str, Any]]  # gives the act what was changed, as `declare` takes it


@query
def _venues(league: League) -> tuple[str, ...]:
    return league.settings.venues


@query
def _in_cents(league: League, key: str) -> bool | None:
    """None unless the game is a ledger alone, which may be read either way."""
    game = league.games[key]
    return bool(game.declared("in_cents")) if game.lone_ledger and may_be_in_cents(game.lone_ledger.claim) else None


def ask_details(form: Form, result: Result) -> Act:
    """Draws the fields in a live form. The act saves those that were changed."""
    facts = _ask_facts(form, result)
    is_tournament = facts["kind"].typed == "tournament"
    st.markdown("**What it was played for**")
    stakes = ask_terms(form, result.terms, tournament=is_tournament, cash=not is_tournament)
    settling = _ask_settling(form, result, is_tournament=is_tournament)
    finish: _Changes = _ask_finish(form, result) if is_tournament and result.kind == "tournament" else dict
    added = {}
    if not is_tournament and result.added_in_doubt:
        st.markdown("**Chips that the log does not account for**")
        added = ask_added_chips(form, result)

    def save(league: League) -> None:
        declare(league, [result.game], terms=stakes() | _changed(settling), **_changed(facts), **finish())
        if amounts := _changed(added):
            state_added(league.reopened(), result.game, amounts)

    return Act(save, done=f"The details of {result.title} are saved.", why="The game's details were changed")


def _changed(fields: dict[str, Field]) -> dict[str, Any]:
    return {name: field.value for name, field in fields.items() if field.changed}


def _ask_facts(form: Form, result: Result) -> dict[str, Field]:
    fields = {}
    with st.container(horizontal=True):
        fields["title"] = form.field(st.text_input, "Title", result.title, width=280)
        kinds = list(_KINDS)
        fields["kind"] = form.field(st.selectbox, "It is", kinds, kinds.index(result.kind), _KINDS.get, width=170)
        if venues := _venues():
            chosen = venues.index(result.venue) if result.venue in venues else None
            fields["venue"] = form.field(st.selectbox, "Venue", venues, chosen, width=200)
        if fields["kind"].typed == "tournament":
            events = get_args(Event)
            fields["event"] = form.field(
                st.selectbox,
                "Event",
                events,
                events.index(result.event),
                lambda event: event.capitalize() or "Regular",
                help="Finals score no points.",
                width=170,
            )
    fields["left_out"] = form.field(st.checkbox, "Leave it out of the standings", result.left_out)
    if (in_cents := _in_cents(result.game)) is not None:
        fields["in_cents"] = form.field(st.checkbox, IN_CENTS, in_cents)
    return fields


def _ask_settling(form: Form, result: Result, *, is_tournament: bool) -> dict[str, Field]:
    terms = result.terms
    bankers = {"": "Nobody"} | player_names(result)
    if result.banker:
        bankers.setdefault(result.banker.key, result.banker.name)
    fields = {}
    st.markdown("**How it is settled**")
    with st.container(horizontal=True):
        banker = list(bankers).index(result.banker.key if result.banker else "")
        label = "Who collects and pays out"
        fields["banker"] = form.field(st.selectbox, label, list(bankers), banker, bankers.get, width=220)
        fields["round_to"] = form.field(
            st.text_input,
            "Round payments to",
            str(exact(terms.round_to) or ""),
            read=lambda text: read_terms({"round_to": text})["round_to"],
            width=160,
        )
        if result.rake and not is_tournament:
            fields["rake_back"] = ask_rake_back(form, terms)
    return fields


def _ask_finish(form: Form, result: Result) -> _Changes:
    st.markdown("**Who played, and where they finished**")
    names = player_names(result)
    stated = {names[player.person.key]: player.buy_ins for player in result.players if player.stated}
    size, entrants = ask_field(form, result.field_size, stated)
    open_places = {each.person: each.place for each in result.players if each.place_from in (None, "organiser")}
    places = ask_places(form, open_places) if result.audited and open_places else {}
    chop = _ask_chop(form, result) if result.terms.buy_in else {}

    def changes() -> dict[str, Any]:
        changed: dict[str, Any] = {"places": {key: place or 0 for key, place in _changed(places).items()}}
        if size.changed:
            changed["field_size"] = size.value or 0
        if entrants.changed:
            changed["entrants"] = dict.fromkeys(stated, 0) | entrants.value
        if _changed(chop):
            changed["chop"] = {key: share.value for key, share in chop.items() if share.value is not None}
        return changed

    return changes


def _ask_chop(form: Form, result: Result) -> dict[str, Field]:
    names = player_names(result)
    shares: dict[str, Field] = {}
    with st.expander("The last players agreed to chop the prizes", expanded=bool(result.chop)):
        st.caption("What each of them takes. Leave the others empty.")
        with st.container(horizontal=True):
            for person in (player.person for player in result.players[:_MOST_IN_CHOP]):
                agreed = str(exact(result.chop[person])) if person in result.chop else ""
                label = plain(names[person.key])
                shares[person.key] = form.field(
                    st.text_input, label, agreed, name=f"chop {person.key}", read=_read_share, width=140
                )
    return shares


def _read_share(text: str) -> int | None:
    return read_money(text, "Chop") if text.strip() else None

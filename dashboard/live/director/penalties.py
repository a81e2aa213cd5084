"""A warning or a penalty: what the house's rule suggests, and putting it on the night's record."""

from datetime import UTC, date, datetime
from functools import partial

import streamlit as st

from auditor.league.actions.penalties import give_penalty, penalties_of
from auditor.league.journal import Penalty
from auditor.league.league import League
from auditor.live.procedures.penalties import DISQUALIFICATION, LOST_CHIPS, OFFENCES, Given, penalties, penalty_advice
from auditor.live.rulings import house_rule
from auditor.store.games import night_of
from dashboard import writing
from dashboard.live.buttons import set_taps
from dashboard.live.director.pieces import show
from dashboard.live.taps import SEATS, Taps
from dashboard.session import is_organiser, query, viewer
from dashboard.widgets import plain
from dashboard.writing import Act
from parser.money import format_money

_PLACE = "penalty"
_NEW = "Someone new"


def _tonight(league: League) -> date:
    now = datetime.now(UTC)
    return night_of(now.replace(tzinfo=None), league.zone) or now.date()


@query
def _record(league: League, _minute: str) -> list[Penalty]:
    """The minute is given so that the answer is not remembered into the next night."""
    return penalties_of(league, _tonight(league))


def ask(taps: Taps) -> None:
    writing.outcome(_PLACE)
    record = _record(f"{datetime.now(UTC):%F %R}") if viewer().sees_money else None
    player = _player(taps, record or [])
    if not player:
        return
    offence = taps.pick("For what?", {each.capitalize(): each for each in OFFENCES})
    own = [Given(each.offence, each.penalty) for each in record or [] if each.player.casefold() == player.casefold()]
    if taps.is_latest:
        show(penalty_advice(player, offence, None if record is None else own, taps.rules))
    if not is_organiser():
        st.caption("Only the organiser can put it on the night's record.")
        return
    penalty = taps.pick("What do you give?", {each.capitalize(): each for each in penalties(taps.rules)})
    amount = f" ({format_money(taps.amount('How many chips?'))})" if penalty == LOST_CHIPS else ""
    note = f"{player}: {penalty}{amount} for {offence} ({house_rule(taps.rules, 'penalty').source})."
    given = Penalty(player=player, offence=offence, penalty=penalty)
    done = f"On tonight's record. {note}"
    if penalty == DISQUALIFICATION:
        done += ' Once the results are in, use "Disqualify a player" on the night\'s page to change them.'
    st.markdown(f"**{plain(note)}**")
    act = Act(lambda league: give_penalty(league, _tonight(league), given, note), done, then=partial(set_taps, []))
    writing.button("Put it on tonight's record", act, key=f"penalty-{note}", place=_PLACE, type="primary")


def _player(taps: Taps, record: list[Penalty]) -> str:
    """A record needs a name, and a seat will not do. Those who are on it already are offered too."""
    strangers = sorted({each.player for each in record} - {*taps.players(), _NEW})
    name = taps.name("Who is it?", without=SEATS, also=[_NEW, *strangers])
    if name == _NEW:
        return " ".join(st.text_input("Their name", max_chars=40, key="penalty-name").split())
    return name

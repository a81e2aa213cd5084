"""A warning or a penalty: what the house's rule suggests, and putting it on the night's record."""

from datetime import UTC, datetime
from functools import partial

import streamlit as st

from auditor.league.actions.keeping import tonight
from auditor.league.actions.penalties import give_penalty, penalties_of
from auditor.league.journal import Penalty
from auditor.league.league import League
from auditor.live.passing_on import Words
from auditor.live.procedures.penalties import DISQUALIFICATION, LOST_CHIPS, OFFENCES, Given, choices, penalty_advice
from dashboard import writing
from dashboard.live.answers import show_answer
from dashboard.live.buttons import set_taps
from dashboard.live.taps import SEATS, Taps
from dashboard.session import is_organiser, query, viewer
from dashboard.writing import Act
from parser.money import format_money

_PLACE = "penalty"
_NEW = "Someone new"


@query
def _record(league: League, _minute: str) -> list[Penalty]:
    """The minute is given so that the answer is not remembered into the next night."""
    return penalties_of(league, tonight(league))


def ask(taps: Taps) -> None:
    writing.outcome(_PLACE)
    record = _record(f"{datetime.now(UTC):%F %R}") if viewer().sees_money else None
    player = _player(taps, record or [])
    if not player:
        return
    offence = taps.pick("For what?", {each.capitalize(): each for each in OFFENCES})
    own = [Given(each.offence, each.penalty) for each in record or [] if each.player.casefold() == player.casefold()]
    advice = penalty_advice(player, offence, None if record is None else own, taps.rules)
    if taps.is_latest or not is_organiser():
        show_answer(advice.headline, advice.detail, [advice.rule.cited])
    if not is_organiser():
        st.caption("Only the organiser can put it on the night's record.")
        return
    penalty = taps.pick("What do you give?", {each.capitalize(): each for each in choices(offence, own, taps.rules)})
    amount = f" ({format_money(taps.amount('How many chips?'))})" if penalty == LOST_CHIPS else ""
    words = Words(headline=f"{player}: {penalty}{amount} for {offence}.", cited=(advice.rule.cited,))
    _offer(Penalty(player=player, offence=offence, penalty=penalty), words)


def _offer(given: Penalty, words: Words) -> None:
    show_answer(words.headline)
    done = f"On tonight's Night page. {words.headline}"
    if given.penalty == DISQUALIFICATION:
        done += ' Once the results are in, use "Disqualify a player" there to change them.'
    act = Act(lambda league: give_penalty(league, tonight(league), given, words), done, then=partial(set_taps, []))
    writing.button("Put it on tonight's record", act, key=f"penalty-{words.headline}", place=_PLACE, type="primary")


def _player(taps: Taps, record: list[Penalty]) -> str:
    """A record needs a name, and a seat will not do. Those who are on it already are offered too."""
    strangers = sorted({each.player for each in record} - {*taps.players(), _NEW})
    name = taps.name("Who is it?", without=SEATS, also=[_NEW, *strangers])
    if name == _NEW:
        typed = st.text_input("Their name", max_chars=40, key="penalty-name", placeholder="Type it, and press Enter")
        return " ".join(typed.split())
    return name

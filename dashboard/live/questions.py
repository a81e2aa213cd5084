"""The questions that the Live page offers, in order."""

from collections.abc import Callable
from typing import NamedTuple

from dashboard.live import betting, incidents, pots, slips, typed
from dashboard.live.director import blinds, chips, penalties, seats
from dashboard.live.taps import Taps


class Question(NamedTuple):
    name: str  # in the page's address
    title: str
    ask: Callable[[Taps], None]


QUESTIONS = {
    "This hand": [
        Question("raise", "May they raise, and by how much?", betting.may_raise),
        Question("call", "Was that a call or a raise?", betting.call_or_raise),
        Question("pots", "Side pots, and who wins them", pots.ask),
        Question("turn", "Someone acted out of turn", betting.out_of_turn),
        Question("dealer", "The dealer slipped", slips.ask),
        Question("clock", "The clock, or an absent player", incidents.ask_waiting),
        Question("cards", "A player mishandled the cards", incidents.ask_cards),
        Question("typed", "Type the hand", typed.ask),
    ],
    "The tournament": [
        Question("blinds", "Who has the blinds?", blinds.ask),
        Question("seat-draw", "Draw the seats", seats.ask_draw),
        Question("balance", "Balance the tables", seats.ask_balance),
        Question("break", "Break a table", seats.ask_break),
        Question("chip-race", "A chip race", chips.ask_race),
        Question("late", "A late arrival", chips.ask_late),
        Question("penalty", "A warning or penalty", penalties.ask),
    ],
}

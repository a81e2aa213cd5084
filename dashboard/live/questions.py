"""The questions that the Live page offers, in order."""

from collections.abc import Callable
from typing import NamedTuple

from dashboard.live import typed
from dashboard.live.taps import Taps


class Question(NamedTuple):
    name: str  # in the page's address
    title: str
    ask: Callable[[Taps], None]


QUESTIONS = {
    "This hand": [
        Question("typed", "Type the hand", typed.ask),
    ],
    "The tournament": [],
}

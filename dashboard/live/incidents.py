"""What a player did apart from betting. Each is ruled on alone, with no hand around it."""

from collections.abc import Mapping

from dashboard.live.hand import TappedHand, last_ruling
from dashboard.live.taps import Taps

# By its button: the question for the player's name, and its line in the notation.
_WAITING = {
    "Someone calls the clock": ("Who is on the clock?", "Clock on {}"),
    "Time has run out": ("Whose time ran out?", "{} runs out of time"),
    "Away when the deal ended": ("Who was away?", "{} is away"),
    "Left during the hand": ("Who left?", "{} leaves the table"),
    "Asked for a minute away": ("Who asked?", "{} asks for a minute"),
}
_CARDS = {
    "Touched the deck": ("Who touched it?", "{} touches the deck"),
    "Showed a hand too soon": ("Who showed it?", "{} shows the hand"),
    "Dropped a card off the table": ("Who dropped it?", "{} drops a card"),
    "Dropped one a second time": ("Who dropped it?", "{} drops a card again"),
}


def ask_waiting(taps: Taps) -> None:
    _ask(taps, _WAITING)


def ask_cards(taps: Taps) -> None:
    _ask(taps, _CARDS)


def _ask(taps: Taps, happenings: Mapping[str, tuple[str, str]]) -> None:
    prompt, words = taps.pick("What happened?", happenings)
    hand = TappedHand(taps)
    hand.lines.append(words.format(hand.word(taps.name(prompt))))
    hand.rule(last_ruling)

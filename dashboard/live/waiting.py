"""A player who takes too long, or who is not at the table."""

from dashboard.live.hand import TappedHand, last_ruling
from dashboard.live.taps import Taps


def ask(taps: Taps) -> None:
    happenings = {
        "Someone calls the clock": ("Who is on the clock?", "Clock on {}"),
        "Time has run out": ("Whose time ran out?", "{} runs out of time"),
        "Away when the deal ended": ("Who was away?", "{} is away"),
        "Left during the hand": ("Who left?", "{} leaves the table"),
        "Asked for a minute away": ("Who asked?", "{} asks for a minute"),
    }
    prompt, words = taps.pick("What happened?", happenings)
    hand = TappedHand(taps)
    hand.lines.append(words.format(hand.word(taps.name(prompt))))
    hand.rule(last_ruling)

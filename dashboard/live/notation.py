"""What was tapped, as words of the notation."""

import re
from functools import lru_cache

from parser.live import TypingError, read_live
from parser.money import format_money

NAME_SPACE = "\N{NARROW NO-BREAK SPACE}"  # reads as a space, but leaves a name one word of the notation
_SUITS = {"s": "♠", "h": "♥", "d": "♦", "c": "♣"}


def amount_word(amount: int) -> str:
    return format_money(amount, grouped=False)


def card_word(card: str) -> str:
    return card[0].replace("T", "10") + _SUITS[card[1]]


@lru_cache
def name_word(name: str) -> str:
    """A name is one word there, and cannot be one of the notation's own, such as "Pot"."""
    parts = re.findall(r"\w+(?:['’-](?!s\b)\w+)*", name)
    for word in (NAME_SPACE.join(parts), NAME_SPACE.join(["Player", *parts])):
        if _reads_as_name(word):
            return word
    return "Player"


def _reads_as_name(word: str) -> bool:
    try:
        statements = read_live(f"{word} says raise\nMay {word} raise?\nSeats {word}\n{word} is no blind")
    except TypingError:
        return False
    return [name.text for each in statements for name in each.all("NAME")] == [word] * 4

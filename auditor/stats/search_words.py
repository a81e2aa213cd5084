"""Reads cards and times of day as players say them."""

import re
from datetime import time
from itertools import permutations
from typing import NamedTuple

from auditor.errors import FloorcallError
from parser.hand_names import SUIT_WORDS

_RANK_NAMES = "two three four five six seven eight nine ten jack queen king ace"
_RANKS = dict(zip(_RANK_NAMES.split(), "23456789TJQKA", strict=True)) | {"deuce": "2", "trey": "3"}
_COUNTS = {"two": 2, "three": 3, "trip": 3, "four": 4, "quad": 4}
_SIGNS = str.maketrans({"♠": "s ", "♥": "h ", "♦": "d ", "♣": "c ", "\ufe0e": "", "\ufe0f": "", "’": "'"})
_NAME, _LETTER = f"(?:{'|'.join(_RANKS)})", "(?:10|[2-9tjqka])"
_FILLER = re.compile(rf"\b(?:pocket|and|an?(?= +(?:pair|{_NAME})))\b|[-,/\[\]]")
_SUITING = re.compile(r"\s(?:(suited)|off ?suit(?:ed)?|off|unsuited)$")
_SHORTHAND = re.compile(f"({_LETTER}{{2}})([so])")
_CARDS = re.compile(
    rf"""pair\ of\ (?P<pair>{_NAME}|{_LETTER})(?:'?s|es)\b
    | (?:(?P<count>{"|".join(_COUNTS)})\ )? (?P<several>{_NAME}(?=e?s\b)|{_LETTER}(?='s\b)) ['e]?s\b
    | (?P<rank>{_NAME}\b|{_LETTER})
      (?:\ (?:of\ )?(?P<suit>spade|heart|diamond|club)s?\b | (?P<letter>[shdc]))?""",
    re.VERBOSE,
)
_CLOCK = re.compile(
    r"(?P<hour>[0-9]{1,2})(?:[:.h ]?(?P<minute>[0-5][0-9]))?(?:h| o'clock)? ?(?:(?P<half>[ap])\.?m?\.?)?"
)
_NAMED_TIMES = {"midnight": "12 am", "noon": "12 pm", "midday": "12 pm"}


class Wanted(NamedTuple):
    cards: tuple[str, ...]  # such as "Ah", or "A" for any ace
    suited: bool | None = None

    @property
    def ways(self) -> list[tuple[str, ...]]:
        """Holding all the cards of any one of these will do."""
        if self.suited is None:
            return [self.cards]
        suits = [(suit, suit) for suit in SUIT_WORDS] if self.suited else permutations(SUIT_WORDS, 2)
        return [(self.cards[0] + first, self.cards[1] + second) for first, second in suits]

    def __str__(self) -> str:
        names = {rank: name for name, rank in reversed(_RANKS.items())}
        parts = []
        for card in dict.fromkeys(self.cards):
            name, count = names[card[0]], self.cards.count(card)
            if card[1:]:
                parts.append(f"the {name} of {SUIT_WORDS[card[1]]}")
            elif count == 1:
                parts.append(f"{'an' if name[0] in 'ae' else 'a'} {name}")
            else:
                parts.append(f"{names[str(count)]} {name}{'es' if name == 'six' else 's'}")
        return " and ".join(parts) + {None: "", True: " of one suit", False: " of different suits"}[self.suited]


def read_cards(entered: str, *, hole: bool = True) -> Wanted:
    """From "queens", "QQ", "ace king suited" or "10♠ 9♠". Among `hole` cards "AKs" is suited; "A Ks" has a spade."""
    text = " ".join(_FILLER.sub(" ", entered.lower().translate(_SIGNS)).split())
    suited = None
    if hole and (short := _SHORTHAND.fullmatch(entered.strip().lower())):
        text, suited = short[1], short[2] == "s"
    elif suiting := _SUITING.search(text):
        text, suited = text[: suiting.start()], bool(suiting[1])
    cards = [card for found in _CARDS.finditer(text) for card in _cards_of(found)]
    if _CARDS.sub("", text).strip() or (entered.strip() and not cards):
        examples = "queens, QQ, AKs or Ah Kd" if hole else "K 7 2, two aces or Ah Kd"
        raise FloorcallError(f'"{entered}" could not be read as cards.', advice=f"Write them like {examples}.")
    if suited is not None and [len(card) for card in cards] != [1, 1]:
        raise FloorcallError(f'"{entered}": only two ranks can be suited or offsuit.', advice="Write AKs, or AKo.")
    if suited and cards[0] == cards[1]:
        if "suited" in entered.lower():
            raise FloorcallError(f'"{entered}": a pair cannot be suited.')
        suited = None  # "QQs" is how some write "queens"
    if any(sum(card in each for each in cards) > (1 if card[1:] else 4) for card in cards):
        raise FloorcallError(f'"{entered}": one deck does not hold those cards.')
    return Wanted(tuple(cards), suited)


def _cards_of(found: re.Match[str]) -> list[str]:
    word = found["pair"] or found["several"] or found["rank"]
    rank = _RANKS.get(word) or word.replace("10", "t").upper()
    if found["rank"]:
        return [rank + (found["suit"] or found["letter"] or "")[:1]]
    return [rank] * _COUNTS.get(found["count"], 2)


def read_times(entered: str) -> list[time]:
    """From "10 pm", "22:15" or "midnight". "10:30" may be morning or evening, so it gives both; "09:30" is morning."""
    text = re.sub(r"^(?:at|about|around) ", "", " ".join(entered.lower().split()))
    found = _CLOCK.fullmatch(_NAMED_TIMES.get(text, text))
    if not found or int(found["hour"]) > 24 or (found["half"] == "a" and int(found["hour"]) > 12):
        raise FloorcallError(f'"{entered}" is not a time of day.', advice="Write it like 10 pm, 10:30 pm or 22:30.")
    hour = int(found["hour"])
    if found["half"]:
        hours = [hour % 12 + (12 if found["half"] == "p" else 0)]
    elif hour > 12 or found["hour"].startswith("0"):
        hours = [hour % 24]
    else:
        hours = [hour % 12 + 12, hour % 12]
    return [time(each, int(found["minute"] or 0)) for each in hours]

"""Parses single lines with a Lark grammar, once for each shape of line."""

import sys
from collections.abc import Callable, Sequence
from dataclasses import fields
from typing import Any

from lark import UnexpectedInput

from parser.events import EVENT_OF_KIND, Event
from parser.grammar_files import load_grammar
from parser.memo import Memo
from parser.money import LOGGED, read_amount

PLAYER = "\x01"  # stands for a name; decoding keeps it out of the text itself
LONGEST_LINE = 4_000
MOST_SEATS = 30  # well above any table; it bounds the search for a name

_RANK_OF_SPELLING = {rank: rank for rank in "23456789TJQKA"} | {"10": "T", "1": "A"}
_SPELLINGS_OF_SUIT = {
    "c": ("c", "♣", "â™£", "‚ô£"),
    "d": ("d", "♦", "â™¦", "‚ô¶"),
    "h": ("h", "♥", "â™¥", "‚ô•"),
    "s": ("s", "♠", "â™", "‚ô†"),
}
CARD_OF_SPELLING = {
    spelt_rank + spelt_suit: rank + suit
    for spelt_rank, rank in _RANK_OF_SPELLING.items()
    for suit, spellings in _SPELLINGS_OF_SUIT.items()
    for spelt_suit in spellings
    if spelt_rank != "1" or not spelt_suit.isascii()  # PokerNow has written a low ace as 1♥
}
_ZEROS = bytes.maketrans(b"123456789", b"0" * 9)


def _read_cards(text: str) -> tuple[str, ...]:
    return tuple(map(CARD_OF_SPELLING.__getitem__, text.replace(",", "").split()))


_cards = Memo(_read_cards, 5_000).__getitem__
_CONVERSIONS: dict[str, Callable[[str], Any]] = {
    "MONEY": Memo[str, int](lambda text: read_amount(text, LOGGED), 50_000).__getitem__,
    "PRIZE": read_amount,
    "INT": int,
    "CARDS": _cards,
    "EARLIER_CARDS": _cards,
    "RUN": lambda word: ("first", "second", "third").index(word.lower()) + 1,
}


# The class of a line's event, and the values of its fields. The reader fills in the line's number and the player.
Reading = tuple[type[Event], Sequence[Any]]

# These are plain tuples, which unpack much faster than named ones.
_Slot = tuple[int, slice, Callable[[str], Any], bool]  # position among the values, columns, conversion, if it repeats
_Template = tuple[type[Event], list[Any], list[_Slot]]  # the list holds the values that the shape alone settles


class LineGrammar:
    """A line's shape is the line with every digit and card made alike. Lines of one shape have their tokens in
    the same columns, so Lark parses the shape, and each line's values are taken from those columns."""

    def __init__(self, files: Sequence[str], blank: Callable[[str], str]) -> None:
        """`blank` makes a line's cards alike, and moves no column. It may shorten free text that ends the line."""
        self._files = files
        self._blank = blank
        self._template_of_shape = Memo(self._parse_shape, 20_000)
        self.readings = Memo(self.read, 20_000)

    def read(self, text: str) -> Reading | None:
        if len(text) > LONGEST_LINE:
            return None
        return _fill(self._template_of_shape[self._blank(text).encode().translate(_ZEROS)], text)

    def read_plainly(self, text: str) -> Reading | None:
        """With no short cut: Lark parses the line itself."""
        return _fill(self._parse(text), text) if len(text) <= LONGEST_LINE else None

    def _parse_shape(self, shape: bytes) -> _Template | None:
        return self._parse(shape.decode())

    def _parse(self, text: str) -> _Template | None:
        try:
            line: Any = load_grammar(*self._files).parse(text).children[0]
        except UnexpectedInput:
            return None
        event = EVENT_OF_KIND[line.data]
        constants = {field.name: field.default for field in fields(event) if field.name != "player"}
        constants["line"] = 0
        constants["kind"] = sys.intern(str(line.data))
        slots: list[_Slot] = []
        for field in line.children:
            name = str(field.data).removeprefix("each_")
            if field.children:
                token = field.children[0]
                columns = slice(token.start_pos, token.end_pos if token.end_pos < len(text) else None)
                convert = _CONVERSIONS.get(token.type, str.strip)
                slots.append((list(constants).index(name), columns, convert, name != field.data))
            else:
                constants[name] = True
        return event, list(constants.values()), slots


def _fill(template: _Template | None, text: str) -> Reading | None:
    if template is None:
        return None
    event, constants, slots = template
    values = constants.copy()
    try:
        for position, columns, convert, repeats in slots:
            value = convert(text[columns])
            values[position] = (*values[position], value) if repeats else value
    except (KeyError, ValueError):  # the shape is right, but this card or amount does not exist
        return None
    return event, tuple(values)

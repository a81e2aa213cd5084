"""Parses single lines with a Lark grammar, once for each shape of line."""

import re
from collections.abc import Callable
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from lark import Lark, Token, Tree, UnexpectedInput

from parser.events import EVENT_OF_KIND, Event
from parser.money import read_amount

PLAYER = "\x01"  # stands for a name; decoding keeps it out of the text itself
LONGEST_LINE = 4_000

_CARD_OF_SPELLING = {
    spelt_rank + spelt_suit: rank + suit
    for spelt_rank, rank in [*zip("23456789TJQKA", "23456789TJQKA", strict=True), ("10", "T"), ("1", "A")]
    for spelt_suit, suit in zip("cdhs♣♦♥♠", "cdhscdhs", strict=True)
    if spelt_rank != "1" or not spelt_suit.isascii()  # PokerNow has written a low ace as 1♥
}
_ZEROS = bytes.maketrans(b"123456789", b"0" * 9)


def _read_cards(text: str) -> tuple[str, ...]:
    return tuple([_CARD_OF_SPELLING[card] for card in text.replace(",", "").split()])


_CONVERSIONS: dict[str, Callable[[str], Any]] = {
    "MONEY": lru_cache(maxsize=50_000)(read_amount),
    "PRIZE": read_amount,
    "INT": int,
    "CARDS": _read_cards,
    "EARLIER_CARDS": _read_cards,
    "RUN": lambda word: ("first", "second", "third").index(word.lower()) + 1,
}


class _Slot(NamedTuple):
    field: str
    start: int
    end: int
    convert: Callable[[str], Any]
    repeats: bool


class _Template(NamedTuple):
    build: Callable[[dict[str, Any]], Event]
    constants: dict[str, Any]
    slots: list[_Slot]


# How to build the line's event, and its fields but for the line number and the names.
Reading = tuple[Callable[[dict[str, Any]], Event], dict[str, Any]]


class LineGrammar:
    """A line's shape is the line with every digit and card made alike. Lines of one shape have their tokens in
    the same columns, so Lark parses the shape, and each line's values are cut from those columns."""

    def __init__(self, name: str, *, card: str, blank_card: str) -> None:
        self._name = name
        self._card = re.compile(card)
        self._blank_card = blank_card
        self._template_of_shape = lru_cache(maxsize=20_000)(self._parse)
        self.read = lru_cache(maxsize=30_000)(self._read_by_shape)

    @cached_property
    def _lark(self) -> Lark:
        return Lark.open_from_package("grammars", f"{self._name}.lark", parser="lalr", maybe_placeholders=False)

    def read_plainly(self, text: str) -> Reading | None:
        """The same as `read`, with no cache: Lark parses the line itself."""
        return _fill(self._parse(text), text)

    def _read_by_shape(self, text: str) -> Reading | None:
        if len(text) > LONGEST_LINE:
            return None
        blanked = self._card.sub(self._blank_card, text) if "[" in text or not text.isascii() else text
        return _fill(self._template_of_shape(blanked.encode().translate(_ZEROS).decode()), text)

    def _parse(self, text: str) -> _Template | None:
        try:
            line: Any = self._lark.parse(text).children[0]
        except UnexpectedInput:
            return None
        event = EVENT_OF_KIND[line.data]
        event.model_rebuild()
        template = _Template(event.__pydantic_validator__.validate_python, {"kind": str(line.data)}, [])
        for field in line.children:
            _add_field(template, field)
        return template


def _add_field(template: _Template, field: Tree[Token]) -> None:
    name = str(field.data).removeprefix("each_")
    if not field.children:
        template.constants[name] = True
        return
    token: Any = field.children[0]
    convert = _CONVERSIONS.get(token.type, str.strip)
    template.slots.append(_Slot(name, token.start_pos, token.end_pos, convert, name != field.data))


def _fill(template: _Template | None, text: str) -> Reading | None:
    if template is None:
        return None
    fields = template.constants.copy()
    try:
        for field, start, end, convert, repeats in template.slots:
            value = convert(text[start:end])
            fields[field] = (*fields.get(field, ()), value) if repeats else value
    except (KeyError, ValueError):  # the shape is right, but this card or amount does not exist
        return None
    return template.build, fields

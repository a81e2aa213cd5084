"""Parses single lines with a Lark grammar, once for each shape of line."""

import sys
from collections.abc import Callable, Sequence
from dataclasses import fields, replace
from functools import cached_property
from importlib.resources import files
from typing import Any, NamedTuple

from lark import Lark, UnexpectedInput

from parser.events import EVENT_OF_KIND, Event
from parser.memo import Memo
from parser.money import read_amount, read_logged_amount

PLAYER = "\x01"  # stands for a name; decoding keeps it out of the text itself
LONGEST_LINE = 4_000
MOST_SEATS = 30  # well above any table; it bounds the search for a name

_CARD_OF_SPELLING = {
    spelt_rank + spelt_suit: rank + suit
    for spelt_rank, rank in [*zip("23456789TJQKA", "23456789TJQKA", strict=True), ("10", "T"), ("1", "A")]
    for spelt_suit, suit in zip("cdhs♣♦♥♠", "cdhscdhs", strict=True)
    if spelt_rank != "1" or not spelt_suit.isascii()  # PokerNow has written a low ace as 1♥
}
_ZEROS = bytes.maketrans(b"123456789", b"0" * 9)


def _read_cards(text: str) -> tuple[str, ...]:
    return tuple(map(_CARD_OF_SPELLING.__getitem__, text.replace(",", "").split()))


_CONVERSIONS: dict[str, Callable[[str], Any]] = {
    "MONEY": Memo(read_logged_amount, 50_000).__getitem__,
    "PRIZE": read_amount,
    "INT": int,
    "CARDS": _read_cards,
    "EARLIER_CARDS": _read_cards,
    "RUN": lambda word: ("first", "second", "third").index(word.lower()) + 1,
}


# Makes an event from its line number, its player, and the values of its other fields.
Maker = Callable[[int, str, Sequence[Any]], Any]
Reading = tuple[Maker, Sequence[Any]]


class _Template(NamedTuple):
    maker: Maker
    constants: list[Any]
    slots: list[tuple[int, slice, Callable[[str], Any], bool]]  # field, columns, conversion, whether it repeats


class LineGrammar:
    """A line's shape is the line with every digit and card made alike. Lines of one shape have their tokens in
    the same columns, so Lark parses the shape, and each line's values are cut from those columns."""

    def __init__(self, name: str, blank: Callable[[str], str], *, dialect: str = "") -> None:
        """`blank` makes a line's cards alike, and moves no column. A `dialect` overrides and extends the rules."""
        self._names = [name, dialect] if dialect else [name]
        self._blank = blank
        self._template_of_shape = Memo(self._parse_shape, 20_000)
        self.readings = Memo(self.read, 20_000)

    @cached_property
    def _lark(self) -> Lark:
        paths = [files("grammars") / f"{name}.lark" for name in self._names]
        rules = "\n".join(path.read_text("utf-8") for path in paths)
        return Lark(rules, source_path=str(paths[0]), parser="lalr", maybe_placeholders=False)

    def read_plainly(self, text: str) -> Event | None:
        """With no short cut: Lark parses the line itself, and Pydantic validates its values."""
        reading = _fill(self._parse(text), text) if len(text) <= LONGEST_LINE else None
        return reading and replace(reading[0](0, "", reading[1]))

    def read(self, text: str) -> Reading | None:
        if len(text) > LONGEST_LINE:
            return None
        return _fill(self._template_of_shape[self._blank(text).encode().translate(_ZEROS)], text)

    def _parse_shape(self, shape: bytes) -> _Template | None:
        return self._parse(shape.decode())

    def _parse(self, text: str) -> _Template | None:
        try:
            line: Any = self._lark.parse(text).children[0]
        except UnexpectedInput:
            return None
        event = EVENT_OF_KIND[line.data]
        constants = _defaults(event) | {"kind": sys.intern(str(line.data))}
        slots = []
        for field in line.children:
            name = str(field.data).removeprefix("each_")
            if field.children:
                token = field.children[0]
                columns, convert = slice(token.start_pos, token.end_pos), _CONVERSIONS.get(token.type, str.strip)
                slots.append((list(constants).index(name), columns, convert, name != field.data))
            else:
                constants[name] = True
        return _Template(_MAKERS[event], list(constants.values()), slots)


def _fill(template: _Template | None, text: str) -> Reading | None:
    if template is None:
        return None
    maker, constants, slots = template
    values = constants.copy()
    try:
        for field, columns, convert, repeats in slots:
            values[field] = (*values[field], convert(text[columns])) if repeats else convert(text[columns])
    except (KeyError, ValueError):  # the shape is right, but this card or amount does not exist
        return None
    return maker, tuple(values)


def _defaults(event: type[Event]) -> dict[str, Any]:
    return {field.name: field.default for field in fields(event) if field.name not in ("line", "player")}


def _maker(event: type[Event]) -> Maker:
    """Written out field by field, as `dataclasses` writes an `__init__`.

    The grammar's conversions have typed every value, so validating them again would only multiply the cost.
    """
    source = f"""def make(line, player, values):
        made = new(event)
        made.line, made.player = line, player
        {", ".join(f"made.{name}" for name in _defaults(event))}, = values
        return made"""
    scope: dict[str, Any] = {"new": object.__new__, "event": event}
    exec(source, scope)
    maker: Maker = scope["make"]
    return maker


_MAKERS = Memo(_maker, len(EVENT_OF_KIND))


def makes(reading: Reading, event: type[Event]) -> bool:
    return reading[0] is _MAKERS[event]

"""Parses single lines with a Lark grammar, once for each shape of line."""

from collections.abc import Callable
from functools import cache, cached_property, lru_cache
from importlib.resources import files
from typing import Any, NamedTuple

from lark import Lark, UnexpectedInput
from pydantic import BaseModel

from parser.events import EVENT_OF_KIND, Event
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


@lru_cache(maxsize=10_000)
def _read_cards(text: str) -> tuple[str, ...]:
    return tuple([_CARD_OF_SPELLING[card] for card in text.replace(",", "").split()])


_CONVERSIONS: dict[str, Callable[[str], Any]] = {
    "MONEY": lru_cache(maxsize=50_000)(read_logged_amount),
    "PRIZE": read_amount,
    "INT": int,
    "CARDS": _read_cards,
    "EARLIER_CARDS": _read_cards,
    "RUN": lambda word: ("first", "second", "third").index(word.lower()) + 1,
}


# The class of a line's event, and all its fields. The line number and the names are yet to be filled in.
Reading = tuple[type[Event], dict[str, Any]]


class _Template(NamedTuple):
    event: type[Event]
    constants: dict[str, Any]
    slots: list[tuple[str, slice, Callable[[str], Any], bool]]  # field, columns, conversion, whether it repeats


class LineGrammar:
    """A line's shape is the line with every digit and card made alike. Lines of one shape have their tokens in
    the same columns, so Lark parses the shape, and each line's values are cut from those columns."""

    def __init__(self, name: str, blank: Callable[[str], str], *, dialect: str = "") -> None:
        """`blank` makes a line's cards alike, and moves no column. A `dialect` overrides and extends the rules."""
        self._names = [name, dialect] if dialect else [name]
        self._blank = blank
        self._template_of_shape = lru_cache(maxsize=20_000)(self._parse_shape)
        self.read = lru_cache(maxsize=6_000)(self._read_by_shape)

    @cached_property
    def _lark(self) -> Lark:
        paths = [files("grammars") / f"{name}.lark" for name in self._names]
        rules = "\n".join(path.read_text("utf-8") for path in paths)
        return Lark(rules, source_path=str(paths[0]), parser="lalr", maybe_placeholders=False)

    def read_plainly(self, text: str) -> Reading | None:
        """The same as `read`, with no short cut: Lark parses the line itself, and Pydantic validates its values."""
        reading = _fill(self._parse(text), text) if len(text) <= LONGEST_LINE else None
        return reading and (reading[0], vars(reading[0].model_validate(reading[1])))

    def _read_by_shape(self, text: str) -> Reading | None:
        if len(text) > LONGEST_LINE:
            return None
        return _fill(self._template_of_shape(self._blank(text).encode().translate(_ZEROS)), text)

    def _parse_shape(self, shape: bytes) -> _Template | None:
        return self._parse(shape.decode())

    def _parse(self, text: str) -> _Template | None:
        try:
            line: Any = self._lark.parse(text).children[0]
        except UnexpectedInput:
            return None
        event = EVENT_OF_KIND[line.data]
        template = _Template(event, _defaults(event) | {"line": 0, "kind": str(line.data)}, [])
        for field in line.children:
            name = str(field.data).removeprefix("each_")
            if field.children:
                token = field.children[0]
                convert = _CONVERSIONS.get(token.type, str.strip)
                template.slots.append((name, slice(token.start_pos, token.end_pos), convert, name != field.data))
            else:
                template.constants[name] = True
        return template


@cache
def _defaults(event: type[Event]) -> dict[str, Any]:
    return {name: field.default for name, field in event.model_fields.items()}


def _fill(template: _Template | None, text: str) -> Reading | None:
    if template is None:
        return None
    event, constants, slots = template
    fields = constants.copy()
    try:
        for field, columns, convert, repeats in slots:
            fields[field] = (*fields[field], convert(text[columns])) if repeats else convert(text[columns])
    except (KeyError, ValueError):  # the shape is right, but this card or amount does not exist
        return None
    return event, fields


_new = object.__new__
_set_fields, _set_given, _set_extra, _set_private = (
    vars(BaseModel)[slot].__set__
    for slot in ("__dict__", "__pydantic_fields_set__", "__pydantic_extra__", "__pydantic_private__")
)
_ALL_GIVEN = {event: set(event.model_fields) for event in EVENT_OF_KIND.values()}


def build(reading: Reading, line: int, player: str) -> Event:
    """The event, made as `model_construct` would make it, in a fraction of the time.

    The grammar's conversions have typed every value, so validating them again would only treble the cost.
    """
    event_class, fields = reading
    fields = fields.copy()
    fields["line"] = line
    fields["player"] = player
    event = _new(event_class)
    _set_fields(event, fields)
    _set_given(event, _ALL_GIVEN[event_class])
    _set_extra(event, None)
    _set_private(event, None)
    return event

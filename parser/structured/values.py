"""The values in a hand's schema, and what becomes of a hand that does not fit it."""

import re
from collections.abc import Callable, Iterable
from decimal import Decimal
from typing import Annotated

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, PlainValidator, ValidationError

from parser.errors import BadValueError, DamageError, UncountableError
from parser.money import LARGEST, WHOLE, checked_hundredths
from parser.structured.splitting import LONGEST_TEXT
from parser.text import printable

Place = tuple[int | str, ...]  # the keys and indexes that lead to a value
UNSEEN = "??"  # a card
_DECIMAL = re.compile(r"[+-]?([0-9]{1,14}(\.[0-9]{0,30})?|\.[0-9]{1,30})([eE][+-]?[0-9])?")
_MOST_DIGITS = 40
_CARDS = {
    spelt: rank + suit
    for rank in "23456789TJQKA"
    for suit in "cdhs"
    for name in (rank, rank.replace("T", "10"))
    for spelt in (name + suit, name + suit.upper(), name.lower() + suit)
}


class UncountableValueError(ValueError):
    """An amount that is endless, or finer than hundredths."""


class Schema(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)


def decimal(text: str) -> Decimal:
    """A vast exponent counts as no number, since it could take hours to spell out."""
    number = Decimal(text)
    return number if abs(number.adjusted()) < _MOST_DIGITS else Decimal("NaN")


def signed_amount(value: object) -> int:
    if type(value) is int and abs(value) < LARGEST // WHOLE:
        return value * WHOLE
    if type(value) is str and _DECIMAL.fullmatch(value):
        value = Decimal(value)
    if type(value) is Decimal and value.is_infinite():
        raise UncountableValueError("it is endless")
    if type(value) is not Decimal or not value.is_finite():
        raise ValueError("it is not an amount that can be counted")
    try:
        return checked_hundredths(value)
    except BadValueError as error:
        kind = UncountableValueError if abs(value) < LARGEST // WHOLE else ValueError
        raise kind(f"it {error.cause}") from None


def _amount(value: object) -> int:
    if (amount := signed_amount(value)) < 0:
        raise ValueError("it is negative")
    return amount


def seen(cards: tuple[str, ...]) -> tuple[str, ...]:
    return tuple([card for card in cards if card != UNSEEN])


def known_cards(value: object) -> tuple[str, ...]:
    return seen(cards_as_given(value))


def cards_as_given(value: object) -> tuple[str, ...]:
    if not value:
        return ()
    if type(value) is not list:
        raise ValueError("it is not a list of cards")
    try:
        return tuple([UNSEEN if card in (None, "", UNSEEN) else _CARDS[card] for card in value])
    except (KeyError, TypeError):
        raise ValueError("it holds something that is not a card") from None


Amount = Annotated[int, PlainValidator(_amount)]
SignedAmount = Annotated[int, PlainValidator(signed_amount)]
Cards = Annotated[tuple[str, ...], PlainValidator(known_cards)]
CardsAsGiven = Annotated[tuple[str, ...], PlainValidator(cards_as_given)]
Text = Annotated[str, Field(max_length=LONGEST_TEXT), AfterValidator(printable)]
SeatNumber = Annotated[int, Field(ge=0, le=1_000)]


def chip_of(amounts: Iterable[int]) -> int:
    """Where a file does not name its smallest chip, a hand is taken to be in whole ones unless it shows otherwise."""
    return 1 if any(amount % WHOLE for amount in amounts) else WHOLE


def misfit(error: ValidationError, line_of: Callable[[Place], int]) -> DamageError:
    first = error.errors()[0]
    name = next((part for part in reversed(first["loc"]) if isinstance(part, str)), "hand")
    cause = first["msg"].removeprefix("Value error, ").partition(" or instance of")[0]
    cause = re.sub(r"^(?:List|Tuple)( .*) after validation", r"it\1", cause)
    if isinstance(first.get("ctx", {}).get("error"), UncountableValueError):
        return UncountableError(f'Its "{name}" cannot be counted ({cause})', line_of(first["loc"]))
    reason = "is missing" if first["type"] == "missing" else f"cannot be read ({cause[0].lower()}{cause[1:]})"
    return DamageError(f'Its "{name}" {reason}', line_of(first["loc"]))

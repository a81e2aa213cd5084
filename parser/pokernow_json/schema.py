"""One hand of PokerNow's JSON export. Amounts are whole numbers: of cents, if the hand says so."""

from enum import IntEnum
from typing import Annotated, Literal

from pydantic import ConfigDict, Field
from pydantic.alias_generators import to_camel

from parser.money import LARGEST, WHOLE
from parser.structured.located import Located
from parser.structured.values import Cards, SeatNumber, Text

Chips = Annotated[int, Field(ge=0, lt=LARGEST // WHOLE, strict=True)]


class Type(IntEnum):
    CHECK = 0
    BIG_BLIND = 2
    SMALL_BLIND = 3
    MISSED_BIG_BLIND = 4
    MISSED_SMALL_BLIND = 5
    CALL = 7
    RAISE = 8
    BOARD = 9
    AWARD = 10
    FOLD = 11
    SHOW = 12
    VOTE = 14
    OVER = 15
    RETURN = 16
    BOUNTY = 18


class Part(Located):
    model_config = ConfigDict(alias_generator=to_camel)


class Player(Part):
    id: Text
    seat: SeatNumber
    name: Text
    stack: Chips
    hand: Cards = ()


class Payload(Part):
    type: int
    seat: SeatNumber | None = None
    value: Chips | None = None
    all_in: bool = False
    cards: Cards = ()
    turn: Literal[1, 2, 3] | None = None
    run: Literal[1, 2] = 1
    run_number: Annotated[int, Field(ge=1, le=2)] = 1
    combination: Cards = ()
    hand_description: Text = ""
    approved: bool | None = None
    denied_seats: tuple[SeatNumber, ...] = ()
    received_bounties: tuple[tuple[SeatNumber, Chips], ...] = ()
    paid_bounties: tuple[tuple[SeatNumber, Chips], ...] = ()


class Entry(Part):
    at: int = 0  # milliseconds
    payload: Payload


class History(Part):
    hand_version: Literal[2]
    game_type: Text
    cents: bool
    small_blind: Chips
    big_blind: Chips
    ante: Chips | None = None
    straddle_seat: SeatNumber | None = None
    bomb_pot: bool | None = None
    double_board: bool | None = None
    dealer_seat: SeatNumber
    players: list[Player]
    events: list[Entry]

"""What a night is to be, before it is played. Amounts are in hundredths."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from enum import Enum, auto
from typing import Literal, NamedTuple

from parser.money import WHOLE
from tools.simulation.players import Character


class Scene(Enum):
    """Something that a chosen hand must hold. The first two are legal; the rest are faults."""

    SIDE_POT = auto()
    SPLIT_POT = auto()
    WRONG_BLINDS = auto()  # both posted one seat too far round; needs four players
    SMALL_RAISE = auto()
    KICKER_OVERLOOKED = auto()
    SIDE_POT_TO_SHORT_STACK = auto()  # needs three players
    UNEQUAL_SPLIT = auto()


class Level(NamedTuple):
    small_blind: int
    big_blind: int
    ante: int = 0


# By small blind.
_TURBO_ANTES = {10: 0, 15: 0, 25: 0, 50: 0, 75: 0, 100: 25, 150: 25, 200: 50, 300: 50, 400: 75, 600: 125}
TURBO = tuple(Level(small * WHOLE, 2 * small * WHOLE, ante * WHOLE) for small, ante in _TURBO_ANTES.items())


@dataclass(frozen=True, kw_only=True)
class Plan:
    site: Literal["pokerstars", "pokernow"]
    seed: int
    players: Sequence[Character]  # the first is the host
    start: datetime  # with its time zone
    stack: int
    chip: int = WHOLE  # 1 for a game in dollars and cents
    scenes: Mapping[int, Scene] = field(default_factory=dict)  # by hand, counted from 1
    club: str = "Thursday League"
    first_hand_number: int = 250_000_000_000  # on PokerStars; PokerNow counts from 1


@dataclass(frozen=True, kw_only=True)
class CashGame(Plan):
    """At least three players must be there from start to end. No rake is taken."""

    level: Level
    hands: int
    arrivals: Mapping[str, int] = field(default_factory=dict)  # the hand from which a latecomer wants a seat
    departures: Mapping[str, int] = field(default_factory=dict)  # the hand after which a player cashes out
    table: str = "Kitchen Table"


@dataclass(frozen=True, kw_only=True)
class Tournament(Plan):
    """A freeze-out at one table. The last level lasts to the end."""

    number: int = 3_900_000_000
    buy_in: int = 20 * WHOLE
    fee: int = 0
    prize_percents: Sequence[int] = (65, 35)
    levels: Sequence[Level] = TURBO
    level_minutes: int = 5

"""What one line of a log claims. Amounts are integers, in hundredths of the log's unit; cards read like "Td"."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal, TypeVar, dataclass_transform, get_args

from parser.money import WHOLE

Cards = tuple[str, ...]
_Class = TypeVar("_Class", bound=type)


@dataclass_transform(field_specifiers=(field,))
def _event(described: _Class) -> _Class:
    return dataclass(described, slots=True, unsafe_hash=True)  # type: ignore[return-value]


@_event
class Event:
    line: int
    kind: str
    player: str = field(default="", kw_only=True)


@_event
class Header(Event):
    """A hand's first line. Its `player`, if any, has the button."""

    kind: Literal["header"]
    number: str
    game: str
    low_stake: int | None = None
    high_stake: int | None = None
    ante: int | None = None
    cap: int | None = None
    currency: str = ""
    tournament: str = ""
    buy_in: str = ""
    level: str = ""
    club: str = ""
    fast_fold: bool = False


@_event
class Table(Event):
    kind: Literal["table"]
    name: str = ""
    size: int | None = None
    play_money: bool = False
    button: int | None = None


@_event
class Seat(Event):
    kind: Literal["seat"]
    position: int
    stack: int
    player_id: str = ""
    bounty: int = 0
    sitting_out: bool = False
    out_of_hand: bool = False

    @property
    def identity(self) -> str:
        """What follows this player from hand to hand: the site's id where there is one."""
        return self.player_id or self.player


@_event
class Wager(Event):
    """Chips put in, stated as what is added now (`amount`) or as the player's total for the round (`to`)."""

    amount: int = 0
    to: int | None = None
    all_in: bool = False


@_event
class Post(Wager):
    kind: Literal[
        "ante",
        "small_blind",
        "big_blind",
        "button_blind",
        "straddle",
        "bomb",
        "bring_in",
        "missed_small_blind",
        "missed_big_blind",
        "both_blinds",
    ]


@_event
class Action(Wager):
    kind: Literal["fold", "check", "call", "bet", "raise"]
    by: int | None = None
    cards: Cards = ()


@_event
class Board(Event):
    """Community cards: the new `cards`, after the `earlier` ones that the line repeats."""

    kind: Literal["flop", "turn", "river", "rabbit", "summary_board"]
    cards: Cards
    earlier: Cards = ()
    run: int = 1
    double_board: bool = False


@_event
class Holding(Event):
    """A player's own cards. A `dealt` line with no player is that of whoever saved the log.

    It gives the new `cards` that the log can see, in the order dealt, after the `earlier` ones that the line repeats.
    """

    kind: Literal["dealt", "show", "muck", "discard"]
    cards: Cards = ()
    earlier: Cards = ()
    described: str = ""


@_event
class Draw(Event):
    """A player changes `count` cards, or with 0 stands pat. The line may show the `cards` thrown, or those `kept`."""

    kind: Literal["draw"]
    count: int = 0
    cards: Cards = ()
    kept: Cards = ()


@_event
class Payment(Event):
    """Chips that go to `player`; or, for `bounty_paid`, from `player` to `other`.

    Insurance passes between `player` and the site, beside the pot. `pot_added` is the site's own money.
    """

    kind: Literal[
        "returned",
        "collect",
        "cash_out",
        "bounty_paid",
        "bounty_collected",
        "insurance_paid",
        "insurance_received",
        "pot_added",
    ]
    amount: int
    pot: str = ""
    run: int = 1
    described: str = ""
    cards: Cards = ()
    fee: int = 0
    other: str = ""


@_event
class Total(Event):
    """The summary's pot: `amount` includes the rake and the other `fees`, and `pots`, main pot first, do not."""

    kind: Literal["total"]
    amount: int
    rake: int = 0
    rake_unstated: bool = False
    fees: tuple[int, ...] = ()
    pots: tuple[int, ...] = ()


@_event
class Outcome(Event):
    """What the summary says became of one seat."""

    kind: Literal["outcome"]
    position: int
    roles: tuple[str, ...] = ()
    folded: str = ""
    showed: bool = False
    mucked: bool = False
    cards: Cards = ()
    won: tuple[int, ...] = ()
    described: tuple[str, ...] = ()
    unpaid: bool = False
    side_paid: int = 0  # outside the pot, and told nowhere else
    side_received: int = 0
    cashed_out: int = 0  # what an insured hand brought in, with or without its share of the pot
    premium: int = 0  # and what it cost


@_event
class Mark(Event):
    """A line that only says where the hand stands. An `aside`, such as chat, says nothing about it.

    `next_round` begins a street that deals no board.
    `run_once` and `run_twice` are a player's vote or, with no player, what was decided.
    """

    kind: Literal[
        "hole_cards",
        "next_round",
        "showdown",
        "summary",
        "ended",
        "cancelled",
        "dead_small_blind",
        "run_once",
        "run_twice",
        "away",
        "aside",
    ]
    run: int = 1
    other: str = ""


@_event
class RoomEvent(Event):
    """Something that happened to the game rather than in the hand. `amount` is chips, and `prize` is money."""

    kind: Literal[
        "buy_in",
        "entered",
        "arrived",
        "rebought",
        "rebuy",
        "add_on",
        "joined",
        "stood_up",
        "sat_back",
        "quit",
        "left",
        "moved",
        "stack_queued",
        "stack_set",
        "id_changed",
        "blind_changed",
        "settings",
        "owner",
        "paused",
        "spectator_on",
        "spectator_off",
        "finished",
        "won_tournament",
        "ticket",
        "knockout",
    ]
    time: datetime | None = None
    player_id: str = ""
    other: str = ""
    amount: int = 0
    before: int = 0
    prize: int = 0
    place: int | None = None
    minutes: int = 0
    blind: str = ""
    old_id: str = ""
    sharers: str = ""
    founder: bool = False
    text: str = ""
    chip: int = WHOLE  # 1 where its amount is written with cents
    bounty_rise: int = 0  # the part of a progressive bounty that is added to the winner's own
    bounty_after: int = 0  # which then comes to this
    side_bounty: int | None = None  # as the settings now have it: 0 is off, and None is unchanged
    may_run_twice: bool | None = None

    @property
    def identity(self) -> str:
        return self.player_id or self.player


@_event
class Unknown(Event):
    """A line that the grammar does not know."""

    kind: Literal["unknown"] = "unknown"
    text: str = field(kw_only=True)


_EVENTS = (Header, Table, Seat, Post, Action, Board, Holding, Draw, Payment, Total, Outcome, Mark, RoomEvent, Unknown)
EVENT_OF_KIND: dict[str, type[Event]] = {
    kind: event for event in _EVENTS for kind in get_args(event.__annotations__["kind"])
}
ROOM_KINDS = frozenset(kind for kind, event in EVENT_OF_KIND.items() if event is RoomEvent)

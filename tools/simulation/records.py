"""What happened in a night, in no site's words."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal, NamedTuple

from auditor.engine.pots import Pot
from auditor.engine.ranking import Cards, High, high_hand
from auditor.engine.showdown import Share
from auditor.engine.variants import HOLDEM
from tools.simulation.plans import Level, Plan

BOARD_SIZES = HOLDEM.board_before[1:]  # by street
PostKind = Literal["ante", "small blind", "big blind"]
MoveKind = PostKind | Literal["fold", "check", "call", "bet", "raise"]


class Seat(NamedTuple):
    number: int
    player: str
    stack: int


class Positions(NamedTuple):
    """Seat numbers. Those of the button and the small blind may be empty."""

    button: int
    small: int
    big: int


class Move(NamedTuple):
    time: datetime
    street: int
    player: str
    kind: MoveKind
    paid: int
    to: int  # the player's total for the round
    over: int  # by how much that tops the highest total so far
    all_in: bool


class Notice(NamedTuple):
    """Something that happens to a player between hands."""

    kind: Literal["buys in", "dealt in", "tops up", "leaves", "finishes"]
    player: str
    seat: int
    stack: int  # afterwards
    amount: int = 0  # the top-up or the prize
    place: int = 0


@dataclass
class SimulatedHand:
    start: datetime
    end: datetime
    level: Level
    positions: Positions
    seats: list[Seat]
    holes: dict[str, Cards]
    board: Cards = ()
    moves: list[Move] = field(default_factory=list)
    returned: tuple[str, int] = ("", 0)
    pots: list[Pot] = field(default_factory=list)
    showdown: list[str] = field(default_factory=list)  # in the order of showing; empty if all but one folded
    mucked: list[str] = field(default_factory=list)
    shares: list[Share] = field(default_factory=list)
    before: list[Notice] = field(default_factory=list)
    after: list[Notice] = field(default_factory=list)

    def value(self, player: str) -> High:
        return high_hand(self.holes[player], self.board, HOLDEM)

    def won(self, player: str) -> int:
        return sum(share.amount for share in self.shares if share.player == player)

    def net(self, player: str) -> int:
        returned = self.returned[1] if self.returned[0] == player else 0
        return self.won(player) + returned - sum(move.paid for move in self.moves if move.player == player)


class Night(NamedTuple):
    plan: Plan
    hands: list[SimulatedHand]

    def recorder(self) -> str:
        """Whose copy of the log this is: someone who saw every hand."""
        return next(each.name for each in self.plan.players if all(each.name in hand.holes for hand in self.hands))

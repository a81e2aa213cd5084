"""The running sums that a format leaves to its reader. They follow the file, legal or not, and judge nothing."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Literal

from parser.events import Board, Cards, Seat

Street = Literal["flop", "turn", "river"]
STREETS: tuple[Street, ...] = ("flop", "turn", "river")
_CARDS_BEFORE = {"flop": 0, "turn": 3, "river": 4}


class Tally:
    def __init__(self, seats: Iterable[Seat]) -> None:
        self.stacks = defaultdict(int, {seat.player: seat.stack for seat in seats})
        self.bets: dict[str, int] = defaultdict(int)  # in this round
        self.wagered: dict[str, int] = defaultdict(int)  # in all rounds, without antes and dead money
        self.acted: set[str] = set()  # in this round
        self.pot = 0
        self.boards: dict[int, Cards] = {1: ()}  # by run

    def pay(self, player: str, amount: int, *, live: bool = True) -> bool:
        """Whether that was the player's last chip."""
        self.stacks[player] -= amount
        self.pot += amount
        if live:
            self.bets[player] += amount
            self.wagered[player] += amount
        return amount > 0 and self.stacks[player] == 0

    @property
    def highest(self) -> int:
        return max(self.bets.values(), default=0)

    def uncalled(self) -> tuple[str, int]:
        """Who has wagered most, and by how much."""
        by_amount = sorted([("", 0), ("", 0), *self.wagered.items()], key=lambda each: each[1])
        (_, second), (player, top) = by_amount[-2:]
        return player, top - second

    @property
    def called(self) -> int:
        """The pot without the uncalled bet."""
        return self.pot - self.uncalled()[1]

    def start_round(self) -> None:
        self.bets.clear()
        self.acted.clear()

    def deal(self, line: int, street: Street, cards: Cards, run: int = 1) -> Board:
        earlier = self.boards.get(run, self.boards[1][: _CARDS_BEFORE[street]])
        self.boards[run] = earlier + cards
        self.start_round()
        return Board(line=line, kind=street, cards=cards, earlier=earlier, run=run)

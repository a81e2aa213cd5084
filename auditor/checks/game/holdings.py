"""What the chip account remembers as it goes: each player's chips, and what each table's log may have hidden."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from auditor.checks.game.changes import Doubt, StackChange
from auditor.checks.game.field import starts_at_the_start
from auditor.checks.game.played import PlayedHand
from parser.events import RoomEvent, Seat

NEVER = -2  # as the index of a hand; -1 stands for those before the log


@dataclass(eq=False)
class TableState:
    """How far the account has come at one table. A hand is known here by its index."""

    hands: Sequence[PlayedHand]
    holdings: dict[str, "Holding"]  # a tournament's tables share theirs
    index: int = NEVER
    last_deal: PlayedHand | None = None
    # The latest hand that may hide a change of stack, for each way of hiding one.
    after_gap: int = NEVER
    unknown_line: int = NEVER
    no_top_ups: int = NEVER
    no_changes: int = NEVER
    after_fault: list[StackChange] = field(default_factory=list)

    @property
    def hand(self) -> PlayedHand:
        return self.hands[self.index]

    def turn_to(self, index: int) -> None:
        self.index = index
        hand = self.hand
        if hand.after_gap or (index == 0 and hand.habits.numbers_hands_in_a_row and not starts_at_the_start(hand)):
            self.after_gap = index
        if not hand.habits.records_top_ups:
            self.no_top_ups = index
        if hand.habits.omits_stack_changes:
            self.no_changes = index
        if hand.stray and (index == 0 or hand.source != self.hands[index - 1].source):  # it may stand before the deal
            self.unknown_line = index


@dataclass(slots=True, kw_only=True)
class Holding:
    """One player's chips."""

    who: str
    player: str
    chip: int  # the unit in which the stack was stated
    table: TableState
    stated_in: int  # the hand whose lines last stated it
    stack: int = 0
    last_hand: PlayedHand | None = None
    departure: RoomEvent | None = None
    left_in: int = NEVER
    entry: StackChange | None = None  # until its first deal

    @property
    def may_have_missed_hands(self) -> bool:
        return self.table.after_gap > self.stated_in

    @property
    def is_fully_logged(self) -> bool:
        """Whether a buy-in or a departure since the stack was stated would have a line."""
        return self.table.no_top_ups < self.stated_in

    @property
    def doubt(self) -> Doubt:
        if self.table.no_changes >= self.stated_in:
            return "format"
        return "unknown-line" if self.table.unknown_line >= self.stated_in else ""

    def left_by(self, *kinds: str) -> bool:
        return self.departure is not None and self.departure.kind in kinds

    def restate(self, table: TableState, line: Seat | RoomEvent, chip: int) -> None:
        self.who = line.identity
        self.player = line.player
        self.chip = chip
        self.table = table
        self.stated_in = table.index
        self.departure = None

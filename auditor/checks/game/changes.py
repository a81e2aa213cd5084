"""An entry in a game's chip account: one change to one stack, other than by the play of a logged hand."""

from dataclasses import dataclass
from typing import Literal

from auditor.checks.game.played import PlayedHand
from parser.events import RoomEvent, Seat

Cause = Literal[
    "opening",  # the stack was there when the log began, or went on after a gap
    "buy-in",
    "rebuy",
    "add-on",
    "top-up",  # in a cash game, on a site that logs none
    "host",
    "cash-out",
    "unit",  # the room switched cents on or off
    "faulty-hand",  # the stacks show what really happened in a hand that the log tells wrongly
    "missing-hands",
    "other-table",  # play at a table whose log is not here
    "none",
]
SEATING = ("buy_in", "entered", "arrived", "rebought")  # the lines that seat a player with chips
Doubt = Literal["", "format", "unknown-line"]


@dataclass(slots=True, kw_only=True)
class StackChange:
    who: str  # the account
    player: str
    cause: Cause
    before: int
    after: int
    hand: PlayedHand  # among whose lines it shows
    event: Seat | RoomEvent | None  # the line that shows it; None for a player who is just not seen again
    since: PlayedHand | None  # the player's last hand before it
    departure: RoomEvent | None = None  # the line by which they had left their seat since then
    doubt: Doubt = ""  # why the log might not show a cause
    first_deal: PlayedHand | None = None  # of chips that were brought to the table

    @property
    def amount(self) -> int:
        return self.after - self.before

    @property
    def line(self) -> int:
        return self.event.line if self.event else self.hand.raw.line

"""Who sits where, and whose turn it is to post, and who opens a round."""

from bisect import bisect
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from auditor.engine.betting import Betting

Opener = Callable[["Betting"], int]  # the index in `Betting.players` at which a round's turns start


class Blinds(NamedTuple):
    small: int | None  # seats
    big: int


def clockwise(seats: Iterable[int], after: int) -> list[int]:
    """The seats in turn, starting left of `after` (which may be empty) and ending on it."""
    order = sorted(seats)
    start = bisect(order, after)
    return order[start:] + order[:start]


def between(seats: Iterable[int], first: int, last: int) -> list[int]:
    """The seats passed on the way from `first` to `last`."""
    around = clockwise({*seats, last}, first)
    return around[: around.index(last)]


def blinds_due(seats: Sequence[int], button: int, *, dead_small_blind: bool = False) -> Blinds:
    order = clockwise(seats, button)
    if dead_small_blind:
        return Blinds(None, order[0])
    if len(order) == 2 and button in order:
        return Blinds(button, order[0])
    return Blinds(order[0], order[1])


def left_of_button(_: "Betting") -> int:
    return 0


def left_of_blinds(betting: "Betting") -> int:
    return betting.players.index(betting.last_blind) + 1 if betting.last_blind else 0

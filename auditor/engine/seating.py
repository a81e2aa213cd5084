"""Who sits where, and whose turn it is to post."""

from bisect import bisect
from collections.abc import Iterable, Sequence
from typing import NamedTuple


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

"""Cuts a table's hands into each player's stays, so that results need not read every hand."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from auditor.checks.game.played import PlayedHand


@dataclass(slots=True)
class _Stay:
    who: str
    first: int  # indexes of hands
    last: int
    gaps: int
    stack: int
    net: int = 0
    hands: int = 0


def stay_rows(hands: Sequence[PlayedHand]) -> Iterator[tuple[Any, ...]]:
    """The columns of `stays`, less the game. A hand whose chips cannot be counted moves none, and is a gap."""
    stays: list[_Stay] = []
    latest: dict[str, _Stay] = {}
    gaps = 0
    for index, hand in enumerate(hands):
        gaps += _gap_before(hands, index)
        ends = hand.ends
        for who, seat in hand.dealt.items():
            stay = latest.get(who)
            if stay is None or stay.stack != seat.stack or stay.last != index - 1 or stay.gaps != gaps:
                stay = latest[who] = _Stay(who, index, index, gaps, seat.stack)
                stays.append(stay)
            stay.last = index
            if ends:
                stay.net += ends[who] - seat.stack
                stay.stack = ends[who]
                stay.hands += 1
    for stay in stays:
        first, last, after = hands[stay.first], hands[stay.last], stay.last + 1
        seat, closes = last.dealt[stay.who], after == len(hands)
        position = (seat.position - (last.button or 0) - 1) % 100
        yield (
            stay.who, seat.player, first.raw.key, last.raw.key, stay.hands, stay.net, stay.stack - stay.net, seat.stack,
            stay.stack, position, stay.gaps, stay.first == 0, None if closes else hands[after].raw.time,
            not closes and _gap_before(hands, after), closes,
        )  # fmt: skip


def _gap_before(hands: Sequence[PlayedHand], index: int) -> bool:
    return index > 0 and (hands[index].after_gap or hands[index - 1].ends is None)

"""Cuts a table's hands into each player's stays, so that results need not read every hand."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from auditor.checks.game.played import PlayedHand
from auditor.store.schema import NewRow


@dataclass(slots=True)
class _Stay:
    who: str
    first: int  # indexes of hands
    last: int
    gaps: int
    stack: int
    net: int = 0
    hands: int = 0


def _stays(hands: Sequence[PlayedHand]) -> list[_Stay]:
    """A hand whose chips cannot be counted moves none, and is a gap."""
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
    return stays


def stay_rows(game: str, hands: Sequence[PlayedHand]) -> Iterator[NewRow]:
    for stay in _stays(hands):
        last = hands[stay.last]
        seat = last.dealt[stay.who]
        following = stay.last + 1
        closes_table = following == len(hands)
        yield {
            "game": game,
            "player_id": stay.who,
            "player": seat.player,
            "first_hand": hands[stay.first].raw.key,
            "last_hand": last.raw.key,
            "hands": stay.hands,
            "net": stay.net,
            "first_stack": stay.stack - stay.net,
            "last_stack": seat.stack,
            "last_ante": last.big_blind_ante if seat.position == last.big else 0,
            "final_stack": stay.stack,
            "position": (seat.position - (last.button or 0) - 1) % 100,
            "gaps": stay.gaps,
            "opens_table": stay.first == 0,
            "next_hand_at": None if closes_table else hands[following].raw.time,
            "gap_follows": not closes_table and _gap_before(hands, following),
            "closes_table": closes_table,
        }


def _gap_before(hands: Sequence[PlayedHand], index: int) -> bool:
    return index > 0 and (hands[index].after_gap or hands[index - 1].ends is None)

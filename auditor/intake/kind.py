"""Whether a game is a tournament, where its log does not say."""

from collections.abc import Sequence
from itertools import pairwise

from parser.events import Post, RoomEvent
from parser.hands import Hand
from parser.money import WHOLE


def says_tournament(hands: Sequence[Hand]) -> bool:
    return any(event.kind in ("entered", "arrived", "moved") for hand in hands for event in hand.events)


def looks_like_tournament(hands: Sequence[Hand]) -> bool:
    """Blinds that keep rising; or equal stacks, played down to one winner with no more chips bought."""
    if any(hand.chip < WHOLE for hand in hands):
        return False
    blinds = [
        e.amount for hand in hands for e in hand.events if type(e) is Post and e.kind == "big_blind" and not e.all_in
    ]
    rises = sum(earlier < later for earlier, later in pairwise(blinds))
    falls = sum(earlier > later for earlier, later in pairwise(blinds))
    if rises - 2 * falls >= 3:
        return True
    room = [event for hand in hands[1:] for event in hand.events if type(event) is RoomEvent]
    bought = any(event.kind in ("buy_in", "stack_set") for event in room)
    busts = sum(event.kind == "quit" and not event.amount for event in room)
    equal = len({seat.stack for seat in hands[0].seats}) == 1
    return rises > falls and equal and not bought and busts > 0

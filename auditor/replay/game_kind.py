"""Whether a game is a tournament, where its log does not say."""

from collections.abc import Sequence
from itertools import pairwise

from parser.events import Post, RoomEvent
from parser.hands import Hand
from parser.money import WHOLE

ROUND_BUY_IN = 5 * WHOLE


def says_tournament(hands: Sequence[Hand]) -> bool:
    return any(event.kind in ("entered", "arrived", "moved") for hand in hands for event in hand.events)


def looks_like_tournament(hands: Sequence[Hand]) -> bool:
    """Blinds that keep rising; or a rise and a bust-out among players who all bought the same stack, once."""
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
    # Nobody buys an odd amount: such a stack was carried over from another room.
    bought = {event.amount for event in room if event.kind == "buy_in" and event.amount % ROUND_BUY_IN == 0}
    stacks = {seat.stack for seat in hands[0].seats} | bought
    entrants = [seat.identity for seat in hands[0].seats] + [e.identity for e in room if e.kind == "buy_in"]
    bought_again = len(set(entrants)) < len(entrants) or any(event.kind == "stack_set" for event in room)
    busts = sum(event.kind == "quit" and not event.amount for event in room)
    return rises > falls and len(stacks) == 1 and not bought_again and busts > 0

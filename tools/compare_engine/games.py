"""Each game as PokerKit is told it."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import pokerkit
from pokerkit import Opening

from parser.hands import Limit

LIMITS: dict[Limit, pokerkit.BettingStructure] = {
    "no-limit": pokerkit.BettingStructure.NO_LIMIT,
    "pot-limit": pokerkit.BettingStructure.POT_LIMIT,
    "fixed-limit": pokerkit.BettingStructure.FIXED_LIMIT,
}


def remembering(hand_type: type[pokerkit.Hand]) -> type[pokerkit.Hand]:
    """PokerKit ranks the same hand afresh for every pot and opponent, which would take most of the test's time."""
    rank = lru_cache(maxsize=64)(hand_type.from_game_or_none)

    def from_game(hole: Iterable[pokerkit.Card], board: Iterable[pokerkit.Card]) -> pokerkit.Hand:
        if (hand := rank(tuple(hole), tuple(board))) is None:
            raise ValueError("these cards make no such hand")
        return hand

    return type(hand_type.__name__, (hand_type,), {"from_game": staticmethod(from_game)})


class Game(NamedTuple):
    """None of this comes from our own record of the game."""

    hand_types: tuple[type[pokerkit.Hand], ...]
    deals: tuple[str, ...]  # by street: d is a card face down, u one face up, b one for the board, and x a draw
    limits: tuple[Limit, ...] = tuple(LIMITS)
    seats: int = 10
    big_bets_from: int = 2
    openings: tuple[pokerkit.Opening, pokerkit.Opening] = (Opening.POSITION, Opening.POSITION)  # first, and later
    deck: pokerkit.Deck = pokerkit.Deck.STANDARD


HIGH, OMAHA_HIGH = remembering(pokerkit.StandardHighHand), remembering(pokerkit.OmahaHoldemHand)
FLOP_DEALS = ("bbb", "b", "b")
STUD = Game((HIGH,), ("ddu", "u", "u", "u", "d"), ("fixed-limit",), 7, openings=(Opening.LOW_CARD, Opening.HIGH_HAND))
GAMES = {
    "holdem": Game((HIGH,), ("dd", *FLOP_DEALS)),
    "omaha": Game((OMAHA_HIGH,), ("dddd", *FLOP_DEALS)),
    "omaha-hilo": Game((OMAHA_HIGH, remembering(pokerkit.OmahaEightOrBetterLowHand)), ("dddd", *FLOP_DEALS)),
    "stud": STUD,
    "stud-hilo": STUD._replace(hand_types=(HIGH, remembering(pokerkit.EightOrBetterLowHand))),
    "razz": STUD._replace(
        hand_types=(remembering(pokerkit.RegularLowHand),), openings=(Opening.HIGH_CARD, Opening.LOW_HAND)
    ),
    "draw5": Game((HIGH,), ("ddddd", "x"), seats=6, big_bets_from=1),
    "27-single": Game((remembering(pokerkit.StandardLowHand),), ("ddddd", "x"), seats=6, big_bets_from=1),
    "27-triple": Game((remembering(pokerkit.StandardLowHand),), ("ddddd", "x", "x", "x"), seats=6),
    "badugi": Game((remembering(pokerkit.BadugiHand),), ("dddd", "x", "x", "x"), seats=6),
    "short-deck": Game(
        (remembering(pokerkit.ShortDeckHoldemHand),),
        ("dd", *FLOP_DEALS),
        ("no-limit",),
        seats=6,
        deck=pokerkit.Deck.SHORT_DECK_HOLDEM,
    ),
}

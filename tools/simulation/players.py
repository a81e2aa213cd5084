"""Invented players, and how each decides."""

from itertools import combinations_with_replacement
from math import sqrt
from random import Random
from typing import NamedTuple

from auditor.engine.betting import Betting, Player
from auditor.engine.ranking import CARD_IDS, RANKS, Cards, high_hand
from auditor.engine.variants import HOLDEM

_IMAGINED_HANDS = 12
_SHORT_STACK_BLINDS = 10


class Style(NamedTuple):
    """Each from 0 to 1."""

    looseness: float  # roughly the share of hands played at a full table
    aggression: float  # how often a good hand bets or raises
    bluffing: float  # how often a bad one does


class Character(NamedTuple):
    name: str
    style: Style


ROCK = Style(0.18, 0.45, 0.03)
SOLID = Style(0.26, 0.80, 0.15)
LOOSE = Style(0.40, 0.70, 0.22)
CALLER = Style(0.52, 0.25, 0.04)
MANIAC = Style(0.58, 0.90, 0.35)
REGULARS = (
    Character("Marta", SOLID),
    Character("Big Dev", MANIAC),
    Character("Priya", LOOSE),
    Character("Old Tom", ROCK),
    Character("Jonah", CALLER),
    Character("Keiko", SOLID),
    Character("Luis", LOOSE),
    Character("Fen", CALLER),
    Character("Odile", ROCK),
)


def decide(style: Style, player: Player, hole: Cards, board: Cards, betting: Betting, random: Random) -> int | None:
    """The player's legal total for the round, or None to fold."""
    options = betting.options(player)
    alone = all(other is player or not other.stack for other in betting.live)
    call = min(options.call, options.highest) if alone else options.call
    owed = call - player.bet
    if board:
        strength = _share_beaten(hole, board, random) ** sqrt(len(betting.live) - 1)
        good = strength > 0.62 + 0.12 * betting.bets
        playable = strength > 0.62 - 0.7 * style.looseness + 0.6 * owed / (betting.pot + owed)
        bluffs = not owed and random.random() < style.bluffing
        wanted = options.bet + (betting.pot + owed) * random.choice((40, 50, 66, 75, 100)) // 100
    else:
        share_played = style.looseness * sqrt(6 / len(betting.players)) / max(owed / betting.big_blind, 1) ** 0.4
        rank = _STARTING_RANKS[_shape(hole)]
        good, playable, bluffs = rank < 0.8 * share_played / betting.bets**1.5, rank < share_played, False
        wanted = options.bet * random.choice((25, 30, 30, 35)) // 10
        if player.stack < _SHORT_STACK_BLINDS * betting.big_blind:
            wanted = options.maximum
    if not options.bar and (bluffs or (good and random.random() < style.aggression)):
        wanted = max(wanted - wanted % betting.small_blind, options.minimum)
        return options.maximum if 3 * wanted > 2 * options.maximum else wanted
    return call if playable or not owed else None


def _share_beaten(hole: Cards, board: Cards, random: Random) -> float:
    unseen = [card for card in CARD_IDS if card not in hole + board]
    own = high_hand(hole, board, HOLDEM)
    others = (high_hand(tuple(random.sample(unseen, 2)), board, HOLDEM) for _ in range(_IMAGINED_HANDS))
    return sum(own <= other for other in others) / _IMAGINED_HANDS


def _shape(hole: Cards) -> tuple[int, int, bool]:
    low, high = sorted(RANKS.index(card[0]) for card in hole)
    return low, high, hole[0][1] == hole[1][1]


def _appeal(shape: tuple[int, int, bool]) -> int:
    low, high, suited = shape
    return 22 + 2 * high if low == high else 2 * high + low + 4 * suited - min(high - low, 4)


_SHAPES = [
    (low, high, suited)
    for low, high in combinations_with_replacement(range(len(RANKS)), 2)
    for suited in (False, True)
    if not (suited and low == high)
]
# From 0 for aces to nearly 1 for the worst hand.
_STARTING_RANKS = {shape: at / len(_SHAPES) for at, shape in enumerate(sorted(_SHAPES, key=_appeal, reverse=True))}

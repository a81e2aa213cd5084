"""How good a hand is, and what it is called."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache
from itertools import combinations
from typing import TYPE_CHECKING, NamedTuple

from phevaluator import evaluate_cards

from parser.hand_names import RANK_WORDS

if TYPE_CHECKING:
    from auditor.engine.variants import Variant

Cards = tuple[str, ...]
Pattern = tuple[tuple[int, ...], tuple[int, ...]]  # the sizes of the sets of one rank, then their ranks

RANKS = "23456789TJQKA"
SUITS = "cdhs"  # lowest first, where a suit breaks a tie
CARD_IDS = {rank + suit: 4 * r + s for r, rank in enumerate(RANKS) for s, suit in enumerate(SUITS)}
ACE_LOW = "A23456789TJQK"
_LOW_RANKS = ACE_LOW[:8]
# The weakest evaluator rank in each category; smaller is stronger.
_CATEGORIES = (
    (10, "straight flush"),
    (166, "four of a kind"),
    (322, "full house"),
    (1599, "flush"),
    (1609, "straight"),
    (2467, "three of a kind"),
    (3325, "two pair"),
    (6185, "pair"),
    (7462, "high card"),
)
_WORDING = {
    "straight flush": "a straight flush, {0} high",
    "four of a kind": "four of a kind, {plural[0]}",
    "full house": "a full house, {plural[0]} full of {plural[1]}",
    "flush": "a flush, {0} high",
    "straight": "a straight, {0} high",
    "three of a kind": "three of a kind, {plural[0]}",
    "two pair": "two pair, {plural[0]} and {plural[1]}",
    "pair": "a pair of {plural[0]}",
    "high card": "{0} high",
}


class High(NamedTuple):
    strength: int  # smaller is stronger
    category: str
    ranks: str  # each rank once, most telling first

    def __str__(self) -> str:
        return _in_words(self.category, self.ranks[:2])


class Low(NamedTuple):
    strength: Pattern  # smaller is stronger
    ranks: str  # of each card, most telling first

    def __str__(self) -> str:
        return f"{'an' if self.ranks[0] in 'A8' else 'a'} {'-'.join(self.ranks)} low"


# Gives hole cards on a board their value, or None if they do not qualify. The smallest value wins.
Ranking = Callable[[Cards, Cards, "Variant"], High | Low | None]


@cache
def _in_words(category: str, ranks: str) -> str:
    words = [RANK_WORDS[rank] for rank in ranks]
    return _WORDING[category].format(*words, plural=[w + ("es" if w == "six" else "s") for w in words])


_known: dict[int, High] = {}


def _fives(hole: Sequence[str], board: Sequence[str], variant: "Variant") -> Iterable[tuple[str, ...]]:
    if variant.uses_exactly_two:
        return (two + three for two in combinations(hole, 2) for three in combinations(board, 3))
    return combinations((*hole, *board), 5)


def _strength(cards: Iterable[str]) -> int:
    strength: int = evaluate_cards(*map(CARD_IDS.__getitem__, cards))
    return strength


def best_five(hole: Sequence[str], board: Sequence[str], variant: "Variant") -> tuple[str, ...]:
    """The five cards that play, most telling first. The cards must be distinct, with at least three on the board."""
    best = high_hand(tuple(hole), tuple(board), variant).strength
    five = next(five for five in _fives(hole, board, variant) if _strength(five) == best)
    order = _ranks_in_order(five)
    return tuple(sorted(five, key=lambda card: order.index(card[0])))


@lru_cache(maxsize=64)
def high_hand(hole: Cards, board: Cards, variant: "Variant") -> High:
    strength = (
        min(map(_strength, _fives(hole, board, variant))) if variant.uses_exactly_two else _strength(hole + board)
    )
    if strength not in _known:
        category = next(name for weakest, name in _CATEGORIES if strength <= weakest)
        five = next(five for five in _fives(hole, board, variant) if _strength(five) == strength)
        _known[strength] = High(strength, category, _ranks_in_order(five))
    return _known[strength]


def low_hand(hole: Sequence[str], board: Sequence[str]) -> str | None:
    """The best eight-or-better low from two hole cards and three of the board, as its ranks, highest first."""
    own, shared = ({_LOW_RANKS.index(c[0]) for c in cards if c[0] in _LOW_RANKS} for cards in (hole, board))
    lows = [
        sorted(two + three, reverse=True)
        for two in combinations(own, 2)
        for three in combinations(shared - set(two), 3)
    ]
    return "".join(_LOW_RANKS[rank] for rank in min(lows)) if lows else None


def omaha_low(hole: Cards, board: Cards, _: "Variant") -> Low | None:
    ranks = low_hand(hole, board)
    return as_low(ranks, ACE_LOW) if ranks else None


def pattern(cards: Iterable[str], order: str) -> Pattern:
    """Orders hands of one size, whole or partial, by pairs and ranks alone. `order` has the ranks, lowest first.

    The larger is the better high hand, and the smaller the better low.
    """
    counts = Counter(order.index(card[0]) for card in cards)
    ranks = sorted(counts, key=lambda rank: (counts[rank], rank), reverse=True)
    return tuple(counts[rank] for rank in ranks), tuple(ranks)


def as_low(cards: Iterable[str], order: str) -> Low:
    sizes, ranks = strength = pattern(cards, order)
    return Low(strength, "".join(order[rank] * size for size, rank in zip(sizes, ranks, strict=True)))


@lru_cache(maxsize=64)
def ace_to_five(hole: Cards, board: Cards, _: "Variant") -> Low:
    """The lowest of any five cards. Aces are low, and straights and flushes do not count."""
    ranks = sorted((card[0] for card in hole + board), key=ACE_LOW.index)
    if len(distinct := list(dict.fromkeys(ranks))) >= 5:
        return as_low(distinct[:5], ACE_LOW)
    return min(as_low(five, ACE_LOW) for five in set(combinations(ranks, 5)))


def eight_or_better(hole: Cards, board: Cards, variant: "Variant") -> Low | None:
    """The ace-to-five low of any five cards, if it has no pair and no card above an eight."""
    low = ace_to_five(hole, board, variant)
    return low if len(set(low.ranks).intersection(_LOW_RANKS)) == 5 else None


def _ranks_in_order(five: Sequence[str]) -> str:
    counts = Counter(card[0] for card in five)
    ranks = "".join(sorted(counts, key=lambda rank: (counts[rank], RANKS.index(rank)), reverse=True))
    return "5432A" if ranks == "A5432" else ranks

"""How good a hand is, and what it is called."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache
from itertools import combinations
from typing import TYPE_CHECKING, NamedTuple

from phevaluator import evaluate_cards

from parser.hand_names import BADUGI_SIZES, RANK_WORDS

if TYPE_CHECKING:
    from auditor.engine.variants import Variant

Cards = tuple[str, ...]
Pattern = tuple[tuple[int, ...], tuple[int, ...]]  # the sizes of the sets of one rank, then their ranks

RANKS = "23456789TJQKA"
SUITS = "cdhs"  # lowest first, where a suit breaks a tie
CARD_IDS = {rank + suit: 4 * r + s for r, rank in enumerate(RANKS) for s, suit in enumerate(SUITS)}
ACE_LOW = "A23456789TJQK"
SHORT_DECK = RANKS[4:]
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
USUAL_ORDER = tuple(name for _, name in _CATEGORIES)  # strongest first
_BY_SETS = {
    (4, 1): "four of a kind",
    (3, 2): "full house",
    (3, 1, 1): "three of a kind",
    (2, 2, 1): "two pair",
    (2, 1, 1, 1): "pair",
}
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
    category: str = ""  # in deuce-to-seven, that of the high hand; in badugi, one of `BADUGI_SIZES`

    def __str__(self) -> str:
        if self.category in _WORDING and self.category != "high card":
            return _in_words(self.category, "".join(dict.fromkeys(self.ranks))[:2])
        ranks = "-".join(self.ranks)
        if self.category in BADUGI_SIZES[:-1]:
            return f"a {('one', 'two', 'three')[len(self.ranks) - 1]}-card {ranks}"
        return f"{'an' if self.ranks[0] in 'A8' else 'a'} {ranks} {'badugi' if self.category == 'badugi' else 'low'}"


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
    best = high_hand(tuple(hole), tuple(board), variant)
    fives = _fives(hole, board, variant)
    if variant.order_of_hands:
        five = next(five for five in fives if _in_own_order(five, variant) == best)
    else:
        five = next(five for five in fives if _strength(five) == best.strength)
    return tuple(sorted(five, key=lambda card: best.ranks.index(card[0])))


@lru_cache(maxsize=64)
def high_hand(hole: Cards, board: Cards, variant: "Variant") -> High:
    if variant.order_of_hands:
        return min(_in_own_order(five, variant) for five in _fives(hole, board, variant))
    strength = (
        min(map(_strength, _fives(hole, board, variant))) if variant.uses_exactly_two else _strength(hole + board)
    )
    if strength not in _known:
        category = next(name for weakest, name in _CATEGORIES if strength <= weakest)
        five = next(five for five in _fives(hole, board, variant) if _strength(five) == strength)
        _known[strength] = High(strength, category, _ranks_in_order(five))
    return _known[strength]


def _is_flush(five: Cards) -> bool:
    return len({card[1] for card in five}) == 1


def _category(sizes: tuple[int, ...], *, is_straight: bool, is_flush: bool) -> str:
    if is_flush:
        return "straight flush" if is_straight else "flush"
    return "straight" if is_straight else _BY_SETS.get(sizes, "high card")


def _in_own_order(five: Cards, variant: "Variant") -> High:
    ranks = "".join(sorted(card[0] for card in five))
    return _ranked(ranks, variant.deck, variant.order_of_hands, is_flush=_is_flush(five))


@cache
def _ranked(five: str, deck: str, order: tuple[str, ...], *, is_flush: bool) -> High:
    """For a deck that the evaluator does not know. An ace also makes a straight with its four lowest ranks."""
    sizes, indexes = pattern(five, RANKS)
    ranks = "".join(RANKS[index] for index in indexes)
    is_wheel = set(ranks) == {"A", *deck[:4]}
    if is_wheel:
        ranks = ranks[1:] + "A"
    category = _category(sizes, is_straight=is_wheel or (len(ranks) == 5 and ranks[::-1] in RANKS), is_flush=is_flush)
    strength = order.index(category)
    for rank in ranks.ljust(5, "A"):
        strength = strength * len(RANKS) + RANKS[::-1].index(rank)
    return High(strength, category, ranks)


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


def deuce_to_seven(hole: Cards, _: Cards, __: "Variant") -> Low:
    """The worst high hand wins. Aces are only high, so A-5-4-3-2 is no straight."""
    low = as_low(hole, RANKS)
    (sizes, indexes), ranks = low.strength, low.ranks
    category = _category(sizes, is_straight=ranks[::-1] in RANKS, is_flush=_is_flush(hole))
    return Low(((USUAL_ORDER[::-1].index(category),), indexes), ranks, category)


def badugi_cards(hole: Cards) -> Cards:
    """The cards that play, highest first: the most, and then the lowest, that share neither a rank nor a suit."""
    playable = (
        cards
        for size in range(1, len(BADUGI_SIZES) + 1)
        for cards in combinations(sorted(hole, key=lambda card: -ACE_LOW.index(card[0])), size)
        if len({card[0] for card in cards}) == len({card[1] for card in cards}) == size
    )
    return min(playable, key=lambda cards: (-len(cards), pattern(cards, ACE_LOW)))


def badugi(hole: Cards, _: Cards, __: "Variant") -> Low:
    low = as_low(badugi_cards(hole), ACE_LOW)
    size = len(low.ranks)
    return Low(((-size,), low.strength[1]), low.ranks, BADUGI_SIZES[size - 1])


def _ranks_in_order(five: Sequence[str]) -> str:
    counts = Counter(card[0] for card in five)
    ranks = "".join(sorted(counts, key=lambda rank: (counts[rank], RANKS.index(rank)), reverse=True))
    return "5432A" if ranks == "A5432" else ranks

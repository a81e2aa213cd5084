"""Each hand's chance of winning each pot, over the boards that may still come."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import combinations, repeat
from math import lcm
from operator import eq, lt
from random import Random
from typing import Any

from auditor.engine.ranking import CARD_IDS, low_hand
from auditor.engine.variants import VARIANTS, Variant

try:  # the bare C functions, which are many times quicker than their wrappers
    from phevaluator._pheval import evaluate_7cards, evaluate_omaha_cards
except ImportError:
    from phevaluator import evaluate_cards as evaluate_7cards
    from phevaluator import evaluate_omaha_cards

SAMPLED_BOARDS = 2700  # before the flop; an equity's standard error is then under one point in a hundred
METHOD = f"1 {SAMPLED_BOARDS}"  # a cache file made in any other way is ignored
_WHOLE_POT = 2 * lcm(*range(1, 11))  # either half divides among any number of winners
_NO_LOW = "9"
_LOW_CARDS = [card[0] if card[0] in "A2345678" else "" for card in CARD_IDS]

Weights = list[list[int]]  # for each pot, numbers in proportion to each hand's equity


def has_odds(variant: Variant) -> bool:
    """Odds are worked out only where nothing but a board is to come, from a full deck."""
    return variant.has_usual_highs and not variant.hands_change


WITH_ODDS = f"variant IN {tuple(name for name, variant in VARIANTS.items() if has_odds(variant))}"  # of `hands`


def pot_weights(
    variant: Variant,
    holes: Sequence[Sequence[str]],
    starts: Sequence[Sequence[str]],
    fields: Sequence[Sequence[int]],
    dead: Iterable[str] = (),
) -> Weights:
    """`fields` says which hands can win each pot, and `starts` are the boards so far. `dead` cards cannot come.

    Exact from the flop on; before it, from a sample that the hole cards seed.
    """
    hands = [sorted(CARD_IDS[card] for card in hole) for hole in holes]
    seen = {CARD_IDS[card] for part in (*holes, *starts, dead) for card in part}
    deck = [card for card in CARD_IDS.values() if card not in seen]
    weights = [[0] * len(holes) for _ in fields]
    for start in starts:
        columns = _boards([CARD_IDS[card] for card in start], deck)
        highs = [_highs(variant, hand, columns) for hand in hands]
        lows = _lows(holes, columns) if variant.splits_low else []
        for field, weight in zip(fields, weights, strict=True):
            if len(field) == 2 and not lows:  # most all-ins, and only the wins of each need counting
                first, second = field
                lead = sum(map(lt, highs[first], highs[second])) - sum(map(lt, highs[second], highs[first]))
                weight[first] += (len(columns[0]) + lead) * _WHOLE_POT // 2
                weight[second] += (len(columns[0]) - lead) * _WHOLE_POT // 2
                continue
            high_winners = _are_best([highs[index] for index in field])
            low_winners = _are_best([lows[index] for index in field], _NO_LOW) if lows else repeat(())
            for (high, low), boards in Counter(zip(high_winners, low_winners, strict=False)).items():
                halves = (high, low) if any(low) else (high,)
                for half in halves:
                    for index, wins in zip(field, half, strict=True):
                        weight[index] += wins * boards * _WHOLE_POT // (len(halves) * sum(half))
    return weights


def _boards(start: list[int], deck: list[int]) -> list[bytes]:
    """The boards to try, as five columns of cards, which `map` feeds to the evaluator with no Python in between."""
    if not start:
        deck = Random(bytes(deck)).sample(deck, len(deck))  # so that different match-ups err in different ways
    card_at_place = bytes(deck).ljust(256)
    rest = [column.translate(card_at_place) for column in _places(len(deck), 5 - len(start))]
    return [bytes([card]) * len(rest[0]) for card in start] + rest


@cache
def _places(deck_size: int, wanted: int) -> list[bytes]:
    """The places in the deck of the cards still to come, as columns: every draw, or a sample of whole boards."""
    draws = _sampled_boards(deck_size) if wanted == 5 else combinations(range(deck_size), wanted)
    return [bytes(column) for column in zip(*draws, strict=True)]


def _sampled_boards(deck_size: int) -> list[list[int]]:
    """Dealing a whole deck into boards brings each card up equally often, which lessens the error."""
    random = Random(deck_size)
    boards: list[list[int]] = []
    while len(boards) < SAMPLED_BOARDS:
        order = random.sample(range(deck_size), deck_size)
        boards += [order[first : first + 5] for first in range(0, deck_size - 4, 5)]
    return boards


def _highs(variant: Variant, hand: list[int], columns: list[bytes]) -> list[int]:
    if not variant.uses_exactly_two:
        return list(map(evaluate_7cards, *columns, *map(repeat, hand)))
    each = [list(map(evaluate_omaha_cards, *columns, *map(repeat, four))) for four in combinations(hand, 4)]
    return each[0] if len(each) == 1 else list(map(min, *each))


def _lows(holes: Sequence[Sequence[str]], columns: list[bytes]) -> list[list[str]]:
    """Smaller is better. Only a board's low ranks matter, so each set of them is tried once."""
    low_ranks = [map(_LOW_CARDS.__getitem__, column) for column in columns]
    boards = list(map(frozenset, zip(*low_ranks, strict=True)))
    distinct = set(boards)
    lows = []
    for hole in holes:
        own = frozenset(card[0] for card in hole if _LOW_CARDS[CARD_IDS[card]])
        low_on = {board: _low(own, board) for board in distinct}
        lows.append([low_on[board] for board in boards])
    return lows


@cache
def _low(own: frozenset[str], board: frozenset[str]) -> str:
    return (low_hand(list(own), list(board - {""})) or _NO_LOW).replace("A", "1")


def _are_best(values: Sequence[Sequence[Any]], unqualified: str | None = None) -> Iterable[tuple[bool, ...]]:
    """For each board, whether each hand has the least value. A hand that is `unqualified` is never best."""
    best = list(map(min, *values)) if len(values) > 1 else values[0]
    if unqualified:
        best = [None if value == unqualified else value for value in best]
    return zip(*(map(eq, each, best) for each in values), strict=True)

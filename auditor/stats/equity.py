"""What each player could expect of the pots when the betting ended all-in, and the luck beside that."""

import json
import os
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cache
from itertools import accumulate, combinations, pairwise, repeat
from math import lcm
from operator import eq
from pathlib import Path
from random import Random
from typing import Any, NamedTuple
from zlib import crc32

from auditor.engine.ranking import CARD_IDS, low_hand
from auditor.engine.variants import VARIANTS, Variant
from auditor.store.database import Database

try:  # the bare C functions, which are many times quicker than their wrappers
    from phevaluator._pheval import evaluate_7cards, evaluate_omaha_cards
except ImportError:
    from phevaluator import evaluate_cards as evaluate_7cards
    from phevaluator import evaluate_omaha_cards

SAMPLED_BOARDS = 2700  # before the flop; an equity's standard error is then under one point in a hundred
_METHOD = f"1 {SAMPLED_BOARDS}"  # a cache file made in any other way is ignored
_BOARD_SIZES = (0, 3, 4)
_WHOLE_POT = 2 * lcm(*range(1, 11))  # either half divides among any number of winners
_NO_LOW = "9"
_LOW_CARDS = [card[0] if card[0] in "A2345678" else "" for card in CARD_IDS]

# Hands whose first all-in came before the river, with no round of betting on a later street.
ENDED_ALL_IN = """
    SELECT hand, max(street) AS street, sum(paid) AS paid FROM actions SEMI JOIN chosen USING (hand) GROUP BY hand
    HAVING min(street) FILTER (all_in) = max(street) AND max(street) < 3
"""
_ALL_INS = f"""
    ended AS ({ENDED_ALL_IN}),
    put_in AS (SELECT hand, player, sum(paid) AS paid FROM actions SEMI JOIN ended USING (hand) GROUP BY ALL),
    seated AS (
        SELECT hand, sum(net) AS nets,
            list((cards, player, player_id, won, net, coalesce(paid, 0))) FILTER (NOT folded) AS live
        FROM seats SEMI JOIN ended USING (hand) LEFT JOIN put_in USING (hand, player)
        WHERE net IS NOT NULL GROUP BY hand HAVING bool_and(folded OR shown) AND count(*) FILTER (NOT folded) > 1
    ),
    each_pot AS (
        SELECT hand, pot, sum(amount) AS amount, any_value(eligible) AS eligible, list((player, amount)) AS owed
        FROM pots SEMI JOIN ended USING (hand) GROUP BY hand, pot
    ),
    potted AS (SELECT hand, list((amount, eligible, owed) ORDER BY pot) AS pots FROM each_pot GROUP BY hand)
    SELECT hand, game, variant, board, street, paid - pot AS returned, nets + rake AS from_outside, live, pots
    FROM chosen JOIN ended USING (hand) JOIN seated USING (hand) JOIN potted USING (hand) ORDER BY hand
"""


class Contender(NamedTuple):
    player: str
    player_id: str
    equity: float  # in the main pot
    share: float  # of that pot, as the cards fell
    luck: int


class AllIn(NamedTuple):
    hand: str
    game: str
    contenders: list[Contender]


def all_in_luck(database: Database, where: str, **values: Any) -> dict[tuple[str, str], int]:
    """Net less all-in adjusted net, by hand and player id, in the hands that meet `where`. Any left out have none."""
    return {(each.hand, c.player_id): c.luck for each in all_ins(database, where, **values) for c in each.contenders}


def all_ins(database: Database, where: str, **values: Any) -> list[AllIn]:
    """`where` is an SQL condition on `hands`. Only cards that were shown are used."""
    rows = database.rows(f"WITH chosen AS (SELECT * FROM hands WHERE replayed AND ({where})), {_ALL_INS}", **values)
    path = database.path.with_name(f"{database.path.name}.equity")
    known = _read_cache(path)
    before = len(known)
    found = [all_in for row in rows if (all_in := _all_in(row, known))]
    if len(known) > before:
        _write_cache(path, known)
    return found


def _all_in(row: dict[str, Any], known: dict[str, Any]) -> AllIn | None:
    variant, street = VARIANTS[row["variant"]], row["street"]
    cards, names, ids, awards, nets, paid = zip(*sorted(row["live"]), strict=True)
    holes = [text.split() for text in cards]
    # Two runs of one board start alike, and are one board here.
    starts = sorted({tuple(board.split()[: _BOARD_SIZES[street]]) for board in row["board"].split("|")})
    seen = [card for part in (*holes, *starts) for card in part]
    if (
        len(CARD_IDS.keys() & seen) != len(holes) * variant.shown + len(starts) * _BOARD_SIZES[street]
        or len(set(seen)) != len(seen)
        or (variant.dealt > variant.shown and street < 2)  # a discard may have been chosen after the all-in
    ):
        return None
    fields = [[index for index, name in enumerate(names) if name in eligible] for _, eligible, _ in row["pots"]]
    if not all(fields):
        return None
    key = f"{row['variant']} {len(holes)} {street} {''.join(seen)} {fields}"
    if key not in known:
        known[key] = pot_weights(variant, holes, starts, fields)
    luck = list(awards)
    if row["from_outside"]:  # the site paid a cash-out, which only the player's net holds
        top = paid.index(max(paid))
        luck = [won or nets[i] + paid[i] - row["returned"] * (i == top) for i, won in enumerate(awards)]
    for (amount, _, _), weights in zip(row["pots"], known[key], strict=True):
        whole = sum(weights)
        running = [(2 * amount * so_far + whole) // (2 * whole) for so_far in accumulate(weights, initial=0)]
        for index, (earlier, later) in enumerate(pairwise(running)):
            luck[index] -= later - earlier
    main, (amount, _, owed) = known[key][0], row["pots"][0]
    equities = [weight / sum(main) for weight in main]
    shares = [sum(part for player, part in owed if player == name) / (amount or 1) for name in names]
    return AllIn(row["hand"], row["game"], list(map(Contender, names, ids, equities, shares, luck)))


def pot_weights(
    variant: Variant, holes: Sequence[Sequence[str]], starts: Sequence[Sequence[str]], fields: Sequence[Sequence[int]]
) -> list[list[int]]:
    """For each pot, numbers in proportion to each hand's equity. `fields` says which hands can win each pot.

    `starts` are the boards so far. Exact from the flop on; before it, from a sample that the hole cards seed.
    """
    hands = [sorted(CARD_IDS[card] for card in hole) for hole in holes]
    seen = {CARD_IDS[card] for part in (*holes, *starts) for card in part}
    deck = [card for card in CARD_IDS.values() if card not in seen]
    weights = [[0] * len(holes) for _ in fields]
    for start in starts:
        columns = _boards([CARD_IDS[card] for card in start], deck)
        highs = [_highs(variant, hand, columns) for hand in hands]
        lows = _lows(holes, columns) if variant.splits_low else []
        for field, weight in zip(fields, weights, strict=True):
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
    rest = [column.translate(bytes(deck).ljust(256)) for column in _places(len(deck), 5 - len(start))]
    return [bytes([card]) * len(rest[0]) for card in start] + rest


@cache
def _places(deck: int, wanted: int) -> list[bytes]:
    draws: list[Sequence[int]] = [] if wanted == 5 else list(combinations(range(deck), wanted))
    random = Random(deck)
    while wanted == 5 and len(draws) < SAMPLED_BOARDS:
        # Dealing a whole deck into boards brings each card up equally often, which lessens the error.
        order = random.sample(range(deck), deck)
        draws += [order[first : first + 5] for first in range(0, deck - 4, 5)]
    return [bytes(column) for column in zip(*draws, strict=True)]


def _highs(variant: Variant, hand: list[int], columns: list[bytes]) -> list[int]:
    if not variant.uses_exactly_two:
        return list(map(evaluate_7cards, *columns, *map(repeat, hand)))
    each = [list(map(evaluate_omaha_cards, *columns, *map(repeat, four))) for four in combinations(hand, 4)]
    return each[0] if len(each) == 1 else list(map(min, *each))


def _lows(holes: Sequence[Sequence[str]], columns: list[bytes]) -> list[list[str]]:
    """Smaller is better. Only a board's low ranks matter, so each set of them is tried once."""
    boards = list(map(frozenset, zip(*(map(_LOW_CARDS.__getitem__, column) for column in columns), strict=True)))
    kinds = set(boards)
    owns = [frozenset(card[0] for card in hole if _LOW_CARDS[CARD_IDS[card]]) for hole in holes]
    return [list(map({kind: _low(own, kind) for kind in kinds}.__getitem__, boards)) for own in owns]


@cache
def _low(own: frozenset[str], board: frozenset[str]) -> str:
    return (low_hand(list(own), list(board - {""})) or _NO_LOW).replace("A", "1")


def _are_best(values: Sequence[Sequence[Any]], *bar: str) -> Iterable[tuple[bool, ...]]:
    """For each board, whether each hand has the least value, and one below `bar` if that is given."""
    best = list(map(min, values[0], *values[1:] or values))
    if bar:
        best = [None if value in bar else value for value in best]
    return zip(*(map(eq, each, best) for each in values), strict=True)


def _read_cache(path: Path) -> dict[str, Any]:
    with suppress(OSError, ValueError):
        mark, _, body = path.read_bytes().partition(b"\n")
        if mark == _mark(body):
            return dict(json.loads(body))
    return {}


def _write_cache(path: Path, known: dict[str, Any]) -> None:
    """The file only saves time, so a folder that cannot be written is no error."""
    body = json.dumps(known).encode()
    draft = path.with_name(f".{path.name}.{os.getpid()}")  # threads take turns, as they do for the database
    with suppress(OSError):
        try:
            draft.write_bytes(_mark(body) + b"\n" + body)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)


def _mark(body: bytes) -> bytes:
    return f"floorcall equity {_METHOD} {crc32(body)}".encode()

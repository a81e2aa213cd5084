"""The hands whose betting ended all-in: what each player could expect of the pots, and their luck beside that."""

from itertools import accumulate, pairwise
from typing import Any, NamedTuple

from auditor.engine.ranking import CARD_IDS
from auditor.engine.variants import RIVER, TURN, VARIANTS
from auditor.stats.equity import WITH_ODDS, Weights, pot_weights
from auditor.stats.equity_cache import cached_weights
from auditor.store.database import Database, Row

# Hands whose first all-in came before the river, with no round of betting on a later street.
ENDED_ALL_IN = f"""
    SELECT hand, max(street) AS street, sum(paid) AS paid FROM actions
    SEMI JOIN (FROM chosen WHERE {WITH_ODDS}) USING (hand) GROUP BY hand
    HAVING min(street) FILTER (all_in) = max(street) AND max(street) < {RIVER}
"""
_ALL_INS = f"""
    ended AS ({ENDED_ALL_IN}),
    put_in AS (SELECT hand, player, sum(paid) AS paid FROM actions SEMI JOIN ended USING (hand) GROUP BY ALL),
    seated AS (
        SELECT hand, sum(net) AS nets,
            list((cards, player, player_id, seats.rowid, won, net, coalesce(paid, 0))) FILTER (NOT folded) AS live
        FROM seats SEMI JOIN ended USING (hand) LEFT JOIN put_in USING (hand, player)
        WHERE net IS NOT NULL GROUP BY hand HAVING bool_and(folded OR shown) AND count(*) FILTER (NOT folded) > 1
    ),
    each_pot AS (
        SELECT hand, pot, sum(amount) AS amount, any_value(eligible) AS eligible, list((player, amount)) AS owed
        FROM pots SEMI JOIN ended USING (hand) GROUP BY hand, pot
    ),
    potted AS (SELECT hand, list((pot, amount, eligible, owed)) AS pots FROM each_pot GROUP BY hand)
    SELECT hand, game, variant, board, street, paid - pot AS returned, nets + rake AS from_outside, live, pots
    FROM chosen JOIN ended USING (hand) JOIN seated USING (hand) JOIN potted USING (hand)
"""


class Contender(NamedTuple):
    player_id: str
    seat_row: int  # their rowid in `seats`
    equity: float  # in the main pot
    share: float  # of that pot, as the cards fell
    luck: int  # what they won of all the pots, less what they could expect


class AllIn(NamedTuple):
    hand: str
    game: str
    contenders: list[Contender]


class _Seat(NamedTuple):
    """A player who was still in, as the query lists them."""

    cards: str
    player: str
    player_id: str
    row: int
    won: int
    net: int
    paid: int


class _Pot(NamedTuple):
    number: int
    amount: int
    eligible: list[str]
    owed: list[tuple[str, int]]  # to whom, and how much


def all_ins(database: Database, where: str, **values: Any) -> list[AllIn]:
    """`where` is an SQL condition on `hands`. Only cards that were shown are used."""
    chosen = f"SELECT hand, game, variant, board, pot, rake FROM hands WHERE replayed AND ({where})"
    rows = database.rows(f"WITH chosen AS ({chosen}), {_ALL_INS}", **values)
    with cached_weights(database.path) as known:
        found = [_all_in(row, known) for row in rows]
    return sorted(all_in for all_in in found if all_in)


def _all_in(row: Row, known: dict[str, Weights]) -> AllIn | None:
    seats = sorted(map(_Seat._make, row["live"]))
    pots = sorted(map(_Pot._make, row["pots"]))
    weights = _weights(row, seats, pots, known)
    if weights is None:
        return None
    expected = [_divide(pot.amount, by_seat) for pot, by_seat in zip(pots, weights, strict=True)]
    main_pot, main_weights = pots[0], weights[0]
    contenders = [
        Contender(
            player_id=seat.player_id,
            seat_row=seat.row,
            equity=main_weights[index] / sum(main_weights),
            share=sum(part for player, part in main_pot.owed if player == seat.player) / (main_pot.amount or 1),
            luck=_received(row, seat, seats) - sum(parts[index] for parts in expected),
        )
        for index, seat in enumerate(seats)
    ]
    return AllIn(row["hand"], row["game"], contenders)


def _weights(row: Row, seats: list[_Seat], pots: list[_Pot], known: dict[str, Weights]) -> Weights | None:
    """None where the cards do not settle the odds."""
    variant, street = VARIANTS[row["variant"]], row["street"]
    board_size = variant.board_before[street + 1]
    holes = [seat.cards.split() for seat in seats]
    # Two runs of one board start alike, and are one board here.
    starts = sorted({tuple(board.split()[:board_size]) for board in row["board"].split("|")})
    seen = [card for part in (*holes, *starts) for card in part]
    wanted = len(holes) * variant.shown + len(starts) * board_size
    if len(CARD_IDS.keys() & seen) != wanted or len(set(seen)) != len(seen):
        return None
    if variant.discards and street < TURN:  # a discard may have been chosen after the all-in
        return None
    fields = [[index for index, seat in enumerate(seats) if seat.player in pot.eligible] for pot in pots]
    if not all(fields):
        return None
    key = f"{row['variant']} {len(holes)} {street} {''.join(seen)} {fields}"
    if key not in known:
        known[key] = pot_weights(variant, holes, starts, fields)
    return known[key]


def _received(row: Row, seat: _Seat, seats: list[_Seat]) -> int:
    """An award, or else the site's cash-out, which only the player's net holds."""
    if seat.won or not row["from_outside"]:
        return seat.won
    returned: int = row["returned"] if seat is max(seats, key=lambda each: each.paid) else 0
    return seat.net + seat.paid - returned


def _divide(amount: int, weights: list[int]) -> list[int]:
    """Rounds the running totals, so that the parts add up exactly."""
    whole = sum(weights)
    totals = [(2 * amount * so_far + whole) // (2 * whole) for so_far in accumulate(weights, initial=0)]
    return [later - earlier for earlier, later in pairwise(totals)]

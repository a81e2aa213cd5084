"""The query behind every figure: one row for each player in each hand, with the counts of each statistic."""

from collections.abc import Collection, Mapping
from decimal import Decimal
from typing import Any

from auditor.stats.catalogue import RATIOS, STATISTICS

# A hand's betting is reduced to the steps at which it turned, and each decision is then placed among those.
# That costs a fraction of a window over all actions.
_PER_HAND = """
WITH chosen AS MATERIALIZED (
    SELECT rowid AS id, hand, site, unit, big_blind, replayed, board <> '' AS flopped, small_blind_seat, big_blind_seat,
        coalesce(button, coalesce(small_blind_seat, big_blind_seat) - 1) AS button
    FROM (SELECT rowid, * FROM hands WHERE {where}) JOIN (SELECT game, site FROM games) USING (game)
), seated AS (
    SELECT id, site, unit, big_blind, player, player_id, net, folded, won > 0 AS awarded,
        replayed AND flopped AS flopped,
        replayed AND NOT folded AND live > 1 AS showdown,
        CASE WHEN NOT replayed OR big_blind_seat IS NULL THEN NULL
            WHEN seat = big_blind_seat THEN 'BB'
            WHEN dealt = 2 THEN 'BTN'
            WHEN seat = small_blind_seat THEN 'SB'
            ELSE coalesce(['BTN', 'CO', 'MP', 'MP'][list_position(from_button, seat)], 'EP')
        END AS position
    FROM seats JOIN chosen USING (hand) JOIN (
        SELECT id, count(*) AS dealt, count(*) FILTER (NOT folded) AS live,
            arg_max(seat, seat::BIGINT + (seat <= button)::BIGINT * 4294967296, 4)
                FILTER (seat <> big_blind_seat AND seat IS DISTINCT FROM small_blind_seat) AS from_button
        FROM seats JOIN chosen USING (hand) GROUP BY id
    ) USING (id)
), moves AS NOT MATERIALIZED (
    SELECT id, player, step, street, kind, to_call, kind IN ('bet', 'raise') AS raised, kind = 'call' AS called,
        can_raise OR raised AS can_raise, big_blind_seat IS NOT NULL AND street = 0 AS preflop
    FROM actions JOIN chosen USING (hand) WHERE replayed AND kind NOT IN ('ante', 'small_blind')
), turns AS (
    SELECT id,
        min(step, 3) FILTER (preflop AND raised) AS raises,
        min(step, 2) FILTER (street = 1 AND raised) AS flop_raises,
        list(step) FILTER (preflop AND called) AS calls,
        list_min(list_filter(calls, lambda call: call > raises[1])) AS open_called_at,
        min(step) FILTER (preflop AND to_call IS NOT NULL AND kind <> 'fold') AS entered_at,
        arg_min(player, step) FILTER (preflop AND raised) AS opener,
        arg_max(player, step) FILTER (preflop AND raised) AS last_raiser,
        arg_min(player, step) FILTER (street = 1 AND raised) AS flop_bettor,
        count(*) FILTER (kind = 'big_blind') < 2
            AND NOT bool_or(kind IN ('straddle', 'missed_big_blind', 'both_blinds')) AS blinds_only
    FROM moves GROUP BY id
), decisions AS (
    SELECT id, player, street, to_call, raised, called, can_raise,
        CASE WHEN to_call IS NOT NULL THEN kind END AS kind,  -- an automatic fold is no decision
        moves.kind = 'fold' AS folds,
        -- How many raises came before this decision; null unless it is before the flop.
        CASE WHEN NOT preflop OR to_call IS NULL THEN NULL
            WHEN step > raises[3] THEN 3 WHEN step > raises[2] THEN 2 WHEN step > raises[1] THEN 1 ELSE 0
        END AS faced,
        CASE WHEN to_call IS NULL THEN NULL WHEN step > flop_raises[2] THEN 2 WHEN step > flop_raises[1] THEN 1 ELSE 0
        END AS flop_bets,
        coalesce(step > open_called_at, false) AS open_called,
        blinds_only AND coalesce(step <= entered_at, true) AS folded_to,
        blinds_only AND raises[1] = entered_at AND opened_late AS stolen,
        player = opener AS opened, player = last_raiser AS raised_last, flop_bettor = last_raiser AS continued
    FROM moves JOIN turns USING (id) LEFT JOIN (
        SELECT id, player AS opener, true AS opened_late FROM seated WHERE position IN ('CO', 'BTN', 'SB')
    ) USING (id, opener)
    WHERE moves.kind IN ('fold', 'check', 'call', 'bet', 'raise')
)
SELECT id, site || ':' || player_id AS account, unit, position, net, net / nullif(big_blind, 0) AS big_blinds, {counts}
FROM (
    SELECT *, flopped AND (NOT folded OR street > 0) AS saw_flop
    FROM (FROM seated WHERE {who}) LEFT JOIN decisions USING (id, player)
) GROUP BY id, site, player_id, unit, position, net, big_blind
"""


def per_hand(where: str, keys: Collection[str], who: str = "true") -> str:
    """`where` chooses among `hands`, and `who` among their seats. `id` is the hand's rowid."""
    counts = ", ".join(
        f"coalesce({STATISTICS[key].done}, 0)::INTEGER AS {key}_done, "
        f"coalesce({STATISTICS[key].opportunities}, 0)::INTEGER AS {key}_opportunities"
        for key in keys
    )
    return _PER_HAND.format(where=where, who=who, counts=counts)


def sums(keys: Collection[str]) -> str:
    """Adds up rows of `per_hand`."""
    counts = "".join(f", sum({key}_{part}) AS {key}_{part}" for key in keys for part in ("done", "opportunities"))
    return (
        "count(*) AS hands, sum(net) AS net, count(big_blinds) AS hands_with_blinds, "
        f"coalesce(fsum(big_blinds), 0) AS big_blinds{counts}"
    )


def rate(done: int, opportunities: int, scale: int = 100) -> Decimal | None:
    return round(Decimal(scale * done) / opportunities, 2) if opportunities else None


def value(key: str, totals: Mapping[str, Any]) -> Decimal | None:
    return rate(totals[f"{key}_done"], totals[f"{key}_opportunities"], 1 if key in RATIOS else 100)


def bb_per_100(totals: Mapping[str, Any]) -> Decimal | None:
    hands = totals["hands_with_blinds"]
    return round(Decimal(f"{totals['big_blinds']:.8f}") * 100 / hands, 2) + 0 if hands else None

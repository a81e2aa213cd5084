"""The query behind every figure: one row for each player in each hand, with the counts of each statistic."""

from collections.abc import Collection, Mapping
from decimal import Decimal
from typing import Any

from auditor.stats.catalogue import RATIOS, STATISTICS
from auditor.stats.filters import IS_PERSON, Selection


def per_hand(selection: Selection, keys: Collection[str]) -> str:
    """`id` is the hand's rowid."""
    counts = "".join(
        f", ({STATISTICS[key].sql.done})::INTEGER AS {key}_done, "
        f"({STATISTICS[key].sql.opportunities})::INTEGER AS {key}_opportunities"
        for key in keys
    )
    return f"""
        SELECT h.*, player_id, position, cards, shown, net, net / nullif(big_blind, 0) AS big_blinds {counts}
        FROM seats JOIN (
            SELECT hands.rowid AS id, hand, game, site, {selection.unit} AS unit, variant, big_blind,
                started_at, ordinal
            FROM hands JOIN (SELECT game, site FROM games) USING (game) WHERE {selection.where}
        ) h USING (hand) WHERE {IS_PERSON if "accounts" in selection.values else "true"}
    """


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

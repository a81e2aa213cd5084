"""The query behind every figure: one row for each player in each hand, and the sums of such rows."""

import json
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, NamedTuple

from auditor.replay.spots import PLAY_COLUMNS
from auditor.stats.catalogue import STATISTICS
from auditor.stats.equity import WITH_ODDS
from auditor.stats.filters import ACCOUNTS, Selection
from auditor.store.database import Database

FEW = 20  # a rate from fewer opportunities than this says little


def quotient(dividend: int, divisor: int) -> Decimal | None:
    return round(Decimal(dividend) / divisor, 2) if divisor else None


def percentage(part: int, whole: int) -> Decimal | None:
    return quotient(100 * part, whole)


class Rate(NamedTuple):
    done: int
    opportunities: int
    is_ratio: bool

    @property
    def value(self) -> Decimal | None:
        return (quotient if self.is_ratio else percentage)(self.done, self.opportunities)

    @property
    def tries(self) -> int:
        """Of which `done` is a part, as it is not of a ratio's opportunities."""
        return self.opportunities + self.done if self.is_ratio else self.opportunities

    @property
    def share(self) -> float:
        return self.done / (self.tries or 1)

    @property
    def is_few(self) -> bool:
        return self.opportunities < FEW


@dataclass(frozen=True)
class Figures:
    """What some hands of one player add up to. Amounts are in hundredths."""

    hands: int
    net: int
    bb_per_100: Decimal | None
    luck: int
    rates: dict[str, Rate]  # by the statistic's key
    knows_luck: bool = True  # not if all the hands are of games whose odds are not worked out

    @property
    def adjusted_net(self) -> int:
        return self.net - self.luck

    @classmethod
    def of(cls, totals: Mapping[str, Any], keys: Collection[str] = STATISTICS) -> "Figures":
        """From the columns of `sums`."""
        bb_per_100 = None
        if totals["hands_with_blinds"]:
            big_blinds = Decimal(f"{totals['big_blinds']:.8f}")
            bb_per_100 = round(big_blinds * 100 / totals["hands_with_blinds"], 2) + 0  # adding turns -0 into 0
        rates = {
            key: Rate(totals[f"{key}_done"], totals[f"{key}_opportunities"], STATISTICS[key].is_ratio) for key in keys
        }
        knows_luck = totals["hands_with_odds"] > 0 or not totals["hands"]
        return cls(totals["hands"], totals["net"], bb_per_100, totals["luck"], rates, knows_luck)


def seat_rows(selection: Selection) -> str:
    """Needs the selection's values, and `$luck`. A selection of people gives only their seats, with `person`."""
    return f"""
        SELECT h.*, player_id, cards, shown, net, won, luck, net / nullif(big_blind, 0) AS big_blinds,
            {", ".join(PLAY_COLUMNS)} {", person" if selection.has_people else ""}
        FROM seats JOIN (
            SELECT hand, game, site, {selection.unit} AS unit, variant, big_blind, started_at, ordinal
            FROM hands JOIN (SELECT game, site FROM games) USING (game) WHERE {selection.hands}
        ) h USING (hand)
        {f"JOIN {ACCOUNTS} USING (site, player_id)" if selection.has_people else ""}
        LEFT JOIN (SELECT unnest(from_json($luck, '[{{"seat_row": "BIGINT", "luck": "BIGINT"}}]'), recursive := true))
            ON seat_row = seats.rowid
    """


def luck_as_json(database: Database, selection: Selection) -> str:
    """The `$luck` of `seat_rows`: each player's in each all-in. JSON binds far quicker than a list."""
    from auditor.stats.all_ins import all_ins  # loads the evaluator's tables

    return json.dumps(
        [
            {"seat_row": each.seat_row, "luck": each.luck}
            for all_in in all_ins(database, selection.where, **selection.values)
            for each in all_in.contenders
        ]
    )


def sums(keys: Collection[str] = STATISTICS) -> str:
    """Adds up `seat_rows`."""
    columns = [
        "count(*) AS hands",
        "sum(net) AS net",
        "coalesce(sum(luck), 0) AS luck",
        f"count(*) FILTER ({WITH_ODDS}) AS hands_with_odds",
        "count(big_blinds) AS hands_with_blinds",
        "coalesce(fsum(big_blinds), 0) AS big_blinds",
    ]
    for key in keys:
        done, opportunities = STATISTICS[key].sql
        columns.append(f"sum(({done})::INTEGER) AS {key}_done")
        columns.append(f"sum(({opportunities})::INTEGER) AS {key}_opportunities")
    return ", ".join(columns)

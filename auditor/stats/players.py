"""Each player's figures, side by side. The definitions are in docs/statistics.md."""

import os
from collections import Counter, defaultdict
from collections.abc import Collection
from typing import Any, NamedTuple

from auditor.league.account import Account
from auditor.league.league import League
from auditor.league.opening import open_league
from auditor.league.people import Person
from auditor.stats.catalogue import RESULTS, STATISTICS
from auditor.stats.counting import Figures, luck_as_json, seat_rows, sums
from auditor.stats.filters import EVERYTHING, Filter, select
from parser.money import exact

_RATE_COLUMNS = [f"{key}{suffix}" for key in STATISTICS for suffix in ("", "_done", "_opportunities")]
COLUMNS = ("player", "unit", *RESULTS, *_RATE_COLUMNS, "account")


class PlayerRow(NamedTuple):
    player: str
    account: Account  # tells apart two people of one name
    unit: str
    figures: Figures

    def as_columns(self) -> dict[str, Any]:
        """The public form, with amounts in their own unit."""
        figures = self.figures
        row: dict[str, Any] = {
            "player": self.player,
            "unit": self.unit,
            "hands": figures.hands,
            "net": exact(figures.net),
            "bb_per_100": figures.bb_per_100,
        }
        for key, rate in figures.rates.items():
            row |= {key: rate.value, f"{key}_done": rate.done, f"{key}_opportunities": rate.opportunities}
        return row | {
            "adjusted_net": exact(figures.adjusted_net) if figures.knows_luck else None,
            "luck": exact(figures.luck) if figures.knows_luck else None,
            "account": str(self.account),
        }


def table_of_players(
    league: League,
    filter: Filter = EVERYTHING,
    person: Person | None = None,
    *,
    keys: Collection[str] = STATISTICS,
    with_luck: bool = True,
) -> list[PlayerRow]:
    """One row for each player and unit, the biggest winner of each unit first.

    It is quicker with fewer `keys`, and without luck, which is then given as 0.
    """
    selection = select(league, filter, [person] if person else None)
    totals: dict[tuple[Person, str], Counter[str]] = defaultdict(Counter)
    for row in league.database.rows(
        f"SELECT site, player_id, unit, {sums(keys)} FROM ({seat_rows(selection)}) GROUP BY site, player_id, unit",
        luck=luck_as_json(league.database, selection) if with_luck else "[]",
        **selection.values,
    ):
        account = Account.of(row.pop("site"), row.pop("player_id"))
        totals[league.people[account], row.pop("unit")].update(row)
    rows = [PlayerRow(who.name, who.key, unit, Figures.of(total, keys)) for (who, unit), total in totals.items()]
    return sorted(rows, key=lambda row: (row.unit, -row.figures.net, row.account))


def player_stats(db: str | os.PathLike[str] | None = None) -> list[dict[str, Any]]:
    """The rows of `floorcall stats`."""
    with open_league(db) as league:
        return [row.as_columns() for row in table_of_players(league)]

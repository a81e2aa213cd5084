"""Each player's figures, side by side. The definitions are in docs/statistics.md."""

import os
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from typing import Any

from auditor.league.league import League
from auditor.league.opening import open_league
from auditor.league.people import Person
from auditor.stats.catalogue import RESULTS, STATISTICS
from auditor.stats.counting import bb_per_100, per_hand, sums, value
from auditor.stats.filters import EVERYTHING, Filter, Selection, select
from auditor.store.database import Database, Row
from parser.money import exact

COLUMNS = (
    "player", "unit", *RESULTS,
    *(f"{key}{part}" for key in STATISTICS for part in ("", "_done", "_opportunities")), "account",
)  # fmt: skip


def figures(totals: Mapping[str, Any], keys: Collection[str]) -> Row:
    row = {"hands": totals["hands"], "net": exact(totals["net"]), "bb_per_100": bb_per_100(totals)}
    for key in keys:
        row[key] = value(key, totals)
        row |= {name: totals[name] for name in (f"{key}_done", f"{key}_opportunities")}
    return row


def luck_by_hand(database: Database, selection: Selection) -> list[Row]:
    """For each player of each adjusted hand: its `id` and `unit`, their `account` and their `luck`."""
    from auditor.stats.equity import all_in_luck

    luck = all_in_luck(database, selection.where, **selection.values)
    hands = {
        row["hand"]: row
        for row in database.rows(
            f"""SELECT hand, hands.rowid AS id, {selection.unit} AS unit, site
            FROM hands JOIN (SELECT game, site FROM games) USING (game)
            WHERE hand IN (SELECT unnest(string_split($keys, chr(10))))""",
            keys="\n".join({hand for hand, _ in luck}),
        )
    }
    return [
        hands[hand] | {"account": f"{hands[hand]['site']}:{player}", "luck": amount}
        for (hand, player), amount in luck.items()
    ]


def table_of_players(
    league: League, filter: Filter = EVERYTHING, person: Person | None = None, *,
    keys: Collection[str] = tuple(STATISTICS), with_luck: bool = True,
) -> list[Row]:  # fmt: skip
    """One row for each player and unit, the biggest winner of each unit first. Fewer `keys` make it quicker."""
    selection = select(league, filter, person)
    counted = per_hand(selection, keys)
    totals: dict[tuple[Person, str], Counter[str]] = defaultdict(Counter)
    for row in league.database.rows(
        f"""SELECT site || ':' || player_id AS account, unit, {sums(keys)}
        FROM ({counted}) GROUP BY site, player_id, unit""",
        **selection.values,
    ):
        totals[league.people[row.pop("account")], row.pop("unit")].update(row)
    for row in luck_by_hand(league.database, selection) if with_luck else ():
        if (whose := (league.people[row["account"]], row["unit"])) in totals:
            totals[whose]["luck"] += row["luck"]
    return [
        {"player": who.name, "unit": unit}
        | figures(count, keys)
        | ({"adjusted_net": exact(count["net"] - count["luck"]), "luck": exact(count["luck"])} if with_luck else {})
        | {"account": who.key}  # tells apart two people of one name
        for (who, unit), count in sorted(totals.items(), key=lambda item: (item[0][1], -item[1]["net"], item[0][0]))
    ]


def player_stats(db: str | os.PathLike[str] | None = None) -> list[dict[str, Any]]:
    """The rows of `floorcall stats`."""
    with open_league(db) as league:
        return table_of_players(league)

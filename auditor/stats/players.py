"""Each player's figures. The definitions are in docs/statistics.md."""

import os
from collections import Counter, defaultdict
from decimal import Decimal
from typing import Any

from auditor.league.book import Book
from auditor.league.people import Person
from auditor.store.database import database_path, reading
from parser.money import exact

_COUNTS = """
    WITH preflop AS (
        SELECT hand, player, bool_or(kind IN ('call', 'bet', 'raise')) AS played,
            bool_or(kind IN ('bet', 'raise')) AS raised
        FROM actions WHERE street = 0 AND to_call IS NOT NULL AND hand IN (SELECT hand FROM hands WHERE replayed)
        GROUP BY ALL
    )
    SELECT site || ':' || player_id AS account, h.unit, count(*) AS hands, sum(net) AS net, count(played) AS decided,
        count(*) FILTER (played) AS played, count(*) FILTER (raised) AS raised
    FROM seats JOIN hands h USING (game, hand) JOIN games USING (game) LEFT JOIN preflop USING (hand, player)
    WHERE counted GROUP BY ALL
"""


def rate(done: int, opportunities: int) -> Decimal | None:
    return round(Decimal(100 * done) / opportunities, 2) if opportunities else None


def player_stats(db: str | os.PathLike[str] | None = None) -> list[dict[str, Any]]:
    """One row for each player and unit, the biggest winner of each unit first."""
    with reading(database_path(db)) as database:
        person_of, counts = Book(database).people, database.rows(_COUNTS)
    totals: dict[tuple[Person, str], Counter[str]] = defaultdict(Counter)
    for row in counts:
        totals[person_of[row.pop("account")], row.pop("unit")].update(row)
    return [
        {
            "player": person.name, "unit": unit, "hands": count["hands"], "net": exact(count["net"]),
            "vpip": rate(count["played"], count["decided"]), "pfr": rate(count["raised"], count["decided"]),
            "account": person.key,  # tells apart two people of one name
        }
        for (person, unit), count in sorted(totals.items(), key=lambda item: (item[0][1], -item[1]["net"], item[0][0]))
    ]  # fmt: skip

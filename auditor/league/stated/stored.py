"""The stored files that state a result, and which game each is about."""

from collections.abc import Mapping, Sequence
from datetime import UTC, datetime, timedelta

from auditor.league.games import StatedResult
from auditor.store.database import Database, Row
from parser.results.model import Claim

_SAME_NIGHT = timedelta(hours=6)
_FIRST_DEAL = timedelta(minutes=1)  # a session starts just after its first hand does


def store_stated(database: Database, source: str, name: str, text: str, claims: Sequence[Claim]) -> None:
    database.run("DELETE FROM claims WHERE source = $source", source=source)
    body = [claim.model_dump_json(exclude_defaults=True) for claim in claims]
    now = datetime.now(UTC).replace(tzinfo=None)
    database.insert("claims", [{"source": source, "name": name, "imported_at": now, "text": text, "body": body}])


def read_stated(database: Database) -> list[StatedResult]:
    rows = database.rows("SELECT source, name, body FROM claims ORDER BY imported_at, source")
    return [
        StatedResult(row["source"], row["name"], Claim.model_validate_json(body))
        for row in rows
        for body in row["body"]
    ]


def game_of_ledger(database: Database, ledger: Claim, among: Mapping[str, Row] | None = None) -> str | None:
    """A ledger names no game, so it goes by its players and its time. None too if its game is not `among` those."""
    times = [time.replace(tzinfo=None) for row in ledger.rows for time in (row.started_at, row.ended_at) if time]
    first = max(min(times, default=datetime.min), datetime.min + _FIRST_DEAL) - _FIRST_DEAL
    last = min(max(times, default=datetime.max), datetime.max - _SAME_NIGHT) + _SAME_NIGHT

    def overlaps(game: Row) -> bool:
        return first <= (game["ended_at"] or first) and (game["started_at"] or last) <= last

    if among is not None and not any(map(overlaps, among.values())):
        return None  # without the query, which a long history of ledgers would make slow
    found = database.column(
        """SELECT game FROM (
               SELECT game, count(DISTINCT player_id) AS players, count(*) AS stays,
                   count(DISTINCT player_id) FILTER (list_contains($ids, player_id)) AS known,
                   -- A player who logs in after the log ends has another id in the ledger.
                   count(DISTINCT player_id) FILTER (list_contains($ids, player_id) OR list_contains($names, player))
                       AS named
               FROM stays JOIN games g USING (game)
               JOIN (SELECT game, hand AS first_hand, table_number FROM hands) USING (game, first_hand)
               WHERE coalesce($first <= g.ended_at AND g.started_at <= $last, true)
               GROUP BY game, table_number
           ) WHERE known > 0 AND 2 * named > players GROUP BY game ORDER BY max((known, stays)) DESC, game""",
        first=first,
        last=last,
        ids=list({row.player_id for row in ledger.rows}),
        names=list({row.player for row in ledger.rows}),
    )
    if not found or (len(found) > 1 and not times):
        return None
    return found[0] if among is None or found[0] in among else None

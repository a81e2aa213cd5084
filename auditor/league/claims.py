"""The stored files that state a result, and which game each is about."""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from auditor.report import Quote
from auditor.store.database import Database, Row
from parser.claims.model import Claim, ClaimRow

_SAME_NIGHT = timedelta(hours=6)


class StoredClaim(NamedTuple):
    source: str
    file: str
    claim: Claim

    def at(self, row: ClaimRow) -> Quote:
        return Quote(self.file, row.line, row.text)


def store_claims(database: Database, source: str, name: str, text: str, claims: Sequence[Claim]) -> None:
    database.run("DELETE FROM claims WHERE source = $source", source=source)
    body = [claim.model_dump_json(exclude_defaults=True) for claim in claims]
    now = datetime.now(UTC).replace(tzinfo=None)
    database.insert("claims", [{"source": source, "name": name, "imported_at": now, "text": text, "body": body}])


def read_stored_claims(database: Database) -> list[StoredClaim]:
    rows = database.rows("SELECT source, name, body FROM claims ORDER BY imported_at, source")
    return [
        StoredClaim(row["source"], row["name"], Claim.model_validate_json(body)) for row in rows for body in row["body"]
    ]


def game_of(database: Database, claim: Claim, games: Sequence[Row]) -> str | None:
    """A summary names its tournament. A ledger names nothing, so it goes by its players and its time."""
    if claim.kind == "summary":
        return next((game["game"] for game in games if game["tournament"] == claim.tournament), None)
    times = [time.replace(tzinfo=None) for row in claim.rows for time in (row.started_at, row.ended_at) if time]
    near = [
        game["game"]
        for game in games
        if not (times and game["started_at"] and game["ended_at"])
        or (min(times) <= game["ended_at"] and game["started_at"] - _SAME_NIGHT <= max(times))
    ]
    ids = list({row.player_id for row in claim.rows})
    found = database.column(
        """SELECT game FROM (
               SELECT game, count(DISTINCT player_id) AS players, count(*) AS stays,
                   count(DISTINCT player_id) FILTER (player_id IN (SELECT unnest($ids::VARCHAR[]))) AS known
               FROM stays WHERE game IN (SELECT unnest($near::VARCHAR[])) GROUP BY game
           ) WHERE 2 * known > players ORDER BY known DESC, stays DESC""",
        near=near, ids=ids,
    )  # fmt: skip
    return found[0] if found and (times or len(found) == 1) else None

"""The stored files that state a result, and which game each is about."""

from collections.abc import Mapping, Sequence
from datetime import UTC, datetime, timedelta

from auditor.league.games import StatedResult
from auditor.store.database import Database, Row
from parser.results.model import Claim

_SAME_NIGHT = timedelta(hours=6)
_FIRST_DEAL = timedelta(minutes=1)  # a session starts just after its first hand does
_OPENING = timedelta(minutes=5)  # the most between a room's first session and its first hand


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


def opened_at(ledger: Claim) -> datetime | None:
    """When its first session began, in UTC."""
    return min((row.started_at.replace(tzinfo=None) for row in ledger.rows if row.started_at), default=None)


def log_of_ledger(database: Database, ledger: Claim, among: Mapping[str, Row] | None = None) -> str | None:
    """Stricter than `game_of_ledger`: a room that the same people opened later that night is another game."""
    game, opened = game_of_ledger(database, ledger, among), opened_at(ledger)
    if game is None or opened is None:
        return game
    first_hands = database.rows(
        """SELECT arg_min(number, ordinal) AS number, min(started_at) AS started_at
           FROM hands WHERE game = $game GROUP BY table_number""",
        game=game,
    )
    opened_later = (
        hand["number"] == "1" and (hand["started_at"] or opened) - opened > _OPENING for hand in first_hands
    )
    return None if all(opened_later) else game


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
        """WITH sessions AS (
               SELECT unnest($ids::VARCHAR[]) AS player_id, unnest($names::VARCHAR[]) AS player,
                   unnest($starts::TIMESTAMP[]) AS began, unnest($ends::TIMESTAMP[]) AS ended
           ), fits AS (
               SELECT s.game, table_number, s.player_id, bool_or(s.player_id = l.player_id) AS known,
                   -- A player who logs in after the log ends has another id in the ledger.
                   count(l.player_id) > 0 AS named,
                   -- The same people may play in two rooms at once, but do not sit down in both together.
                   bool_or(abs(epoch(h.started_at - began)) < 1) AS sat_down,
                   count(*) FILTER (h.started_at BETWEEN began - $lag AND coalesce(ended, 'infinity')) > 0 AS inside
               FROM stays s JOIN games g ON g.game = s.game
               JOIN hands h ON h.game = s.game AND h.hand = first_hand
               LEFT JOIN sessions l ON s.player_id = l.player_id OR s.player = l.player
               WHERE coalesce($first <= g.ended_at AND g.started_at <= $last, true)
               GROUP BY s.game, table_number, s.player_id, first_hand
           ), tables AS (
               SELECT game,
                   (count(*) FILTER (sat_down), avg(inside::INT), count(DISTINCT player_id) FILTER (known)) AS fit
               FROM fits GROUP BY game, table_number
               HAVING bool_or(known) AND 2 * count(DISTINCT player_id) FILTER (named) > count(DISTINCT player_id)
           )
           SELECT game FROM tables GROUP BY game ORDER BY max(fit) DESC, game""",
        first=first,
        last=last,
        lag=_FIRST_DEAL,
        ids=[row.player_id for row in ledger.rows],
        names=[row.player for row in ledger.rows],
        starts=[row.started_at and row.started_at.replace(tzinfo=None) for row in ledger.rows],
        ends=[row.ended_at and row.ended_at.replace(tzinfo=None) for row in ledger.rows],
    )
    if not found or (len(found) > 1 and not times):
        return None
    return found[0] if among is None or found[0] in among else None

"""Keeps the stored audits in line with what the organiser has declared."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from auditor.errors import FloorcallError
from auditor.league.journal import Declaration, Journal, Merge
from auditor.league.league_file import load_settings
from auditor.league.people import Member, People
from auditor.replay.declared import Declared, Joining
from auditor.store.database import Database
from auditor.store.games import games_holding


def roster_beside(database: Path) -> Sequence[Member]:
    """A damaged league file must not stop an upgrade. Once it is mended, the games are brought into line."""
    try:
        return load_settings(database).players
    except FloorcallError:
        return ()


def joinings(journal: Journal) -> list[Joining]:
    return [Joining(entry.games, entry.apart) for entry in journal.of(Declaration) if entry.apart or entry.games[1:]]


def read_declared(database: Database, roster: Sequence[Member]) -> Declared:
    journal = Journal(database)
    declarations = [entry for entry in journal.of(Declaration) if not entry.apart]
    return Declared(
        kinds=[(key, entry.kind) for entry in declarations if entry.kind for key in entry.games],
        joinings=joinings(journal),
        people=People(database, journal, roster).merged() if roster or journal.of(Merge) else {},
    )


def out_of_line(database: Database, declared: Declared) -> list[str]:
    """The games that were audited when something else was declared about them."""
    keys: dict[str, set[str]] = defaultdict(set)
    named = [*(key for key, _ in declared.kinds), *(key for group in declared.joined_keys for key in group)]
    for key, game in games_holding(database, named).items():
        keys[game].add(key)
    players = _players_among(database, list(declared.people))
    return [
        row["game"]
        for row in database.rows("SELECT game, site, declared FROM games ORDER BY game")
        if row["declared"] != declared.bearing_on(keys[row["game"]], row["site"], players.get(row["game"], ())).stamp
    ]


def _players_among(database: Database, accounts: list[str]) -> dict[str, list[str]]:
    """For each game, the ids of those of these accounts that its logs name."""
    if not accounts:
        return {}
    rows = database.rows(
        """SELECT game, list(player_id) AS ids
           FROM (SELECT game, player_id FROM seats UNION SELECT game, player_id FROM room_events)
           JOIN games USING (game)
           WHERE site || ':' || player_id IN (SELECT unnest($accounts)) GROUP BY game""",
        accounts=accounts,
    )
    return {row["game"]: row["ids"] for row in rows}


def bring_into_line(database: Database, roster: Sequence[Member]) -> None:
    """In the caller's transaction, so that a change that is refused takes its audit back with it."""
    declared = read_declared(database, roster)
    if games := out_of_line(database, declared):
        from auditor.store.former_audit import audit_in_place  # brings in the whole audit

        audit_in_place(database, games, declared)

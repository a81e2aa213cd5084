"""How the stored games were audited, for auditing them again in the same way."""

from collections.abc import Sequence

from auditor.gathering.games import gather
from auditor.pipeline import own_rules
from auditor.replay.declared import Declared
from auditor.replay.game import Game
from auditor.rules.loading import stored_rules
from auditor.rules.model import Rules
from auditor.store import sources
from auditor.store.database import Database
from auditor.store.rows import audit_games
from parser.sites import split


class FormerAudit:
    """The rules that each stored game had, and the copies of its hands that counted."""

    def __init__(self, database: Database) -> None:
        self.stamps = sources.audited_under(database)
        self.precedence = sources.precedence(database)
        rows = database.rows("SELECT game, source, rules FROM games JOIN game_sources USING (game) ORDER BY game")
        self._of_game = {row["game"]: row["rules"] for row in rows}
        self._of_source = {row["source"]: row["rules"] for row in rows}

    def house_of(self, game: Game) -> Rules | None:
        """None for a game that had its site's own rules, which it is to have as this release knows them."""
        source = next(game.hands())[0].source
        text = self._of_game.get(game.first.key) or self._of_source.get(source)  # games may be gathered differently now
        if not text or not self.stamps[source]:
            return None
        rules, own = stored_rules(text), own_rules(game.first)
        outside_seasons = (rules.name, rules.parent) == (own.name, own.parent)
        return None if outside_seasons and not self.stamps[source].startswith(sources.CHOSEN) else rules

    def stamp_of(self, source: str) -> str:
        return self.stamps[source]


def audit_in_place(database: Database, games: Sequence[str], declared: Declared) -> None:
    """Gathers and audits these games' hands again, and leaves alone any other games that their files hold."""
    former = FormerAudit(database)
    chosen = "game IN (SELECT unnest($games))"
    logs = database.column(f"SELECT DISTINCT source FROM game_sources WHERE {chosen}", games=games)
    logs.sort(key=lambda source: (-former.precedence.get(source, 0), source))
    keys = set(
        database.column(f"SELECT unnest([hand] || coalesce(former_keys, [])) FROM hands WHERE {chosen}", games=games)
    )
    hands = {log: [raw for raw in split(sources.name_and_text(database, log)[1]) if raw.key in keys] for log in logs}
    batch = audit_games(((game, former.house_of(game)) for game in gather(hands, declared)), declared)
    sources.delete_games(database, games)
    sources.insert_games(database, [batch])

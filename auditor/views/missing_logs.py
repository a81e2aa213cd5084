"""Where a night's logs lack hands, and whose log would have them."""

from collections.abc import Collection
from typing import NamedTuple

from auditor.league.account import Account
from auditor.league.league import League
from auditor.store.database import Row
from auditor.store.games import IN_GAMES

GAP_CODES = ("log.gap", "log.begins-late", "tournament.table-missing")


class MissingLog(NamedTuple):
    what: str
    players: list[str]  # the likeliest to have it

    @property
    def text(self) -> str:
        if not self.players:
            return f"{self.what} Ask whoever was playing then for their log."
        *others, last = self.players
        return f"{self.what} The log of {', '.join(others)}{' or ' if others else ''}{last} should fill that."


def missing_logs(league: League, keys: Collection[str]) -> list[MissingLog]:
    """In playing order."""
    rows = league.database.rows(
        f"""SELECT game, site, hand, code, number, ordinal, table_number FROM findings
            JOIN hands USING (game, hand) JOIN games USING (game)
            WHERE {IN_GAMES} AND list_contains($codes, code) ORDER BY hands.started_at, ordinal, code""",
        games=league.logged_keys(keys),
        codes=list(GAP_CODES),
    )
    return [_missing(league, row) for row in rows]


def _missing(league: League, gap: Row) -> MissingLog:
    hand = f"hand {gap['number']}" if gap["number"] else "one of the hands"
    if gap["code"] == "tournament.table-missing":
        return MissingLog("Some play is in none of the logs.", _names(league, gap, _changed_tables(league, gap)))
    what = f"Hands are missing before {hand}." if gap["code"] == "log.gap" else f"The log begins only at {hand}."
    return MissingLog(what, _names(league, gap, _sat_through(league, gap)))


def _sat_through(league: League, gap: Row) -> list[str]:
    """Those seated on both sides of the gap, but for the one whose own log has it."""
    return league.database.column(
        """WITH sides AS (
               SELECT hand FROM hands WHERE game = $game AND table_number = $table AND ordinal <= $ordinal
               ORDER BY ordinal DESC LIMIT 2
           )
           SELECT player_id FROM seats SEMI JOIN sides USING (hand) WHERE game = $game GROUP BY player_id
           HAVING count(*) = (SELECT count(*) FROM sides)
               AND NOT bool_and(coalesce(cards, '') <> '' AND NOT coalesce(shown, false))""",
        game=gap["game"],
        table=gap["table_number"],
        ordinal=gap["ordinal"],
    )


def _changed_tables(league: League, gap: Row) -> list[str]:
    query = "SELECT DISTINCT player_id FROM stack_changes WHERE game = $game AND cause = 'other-table'"
    return league.database.column(query, game=gap["game"])


def _names(league: League, gap: Row, player_ids: list[str]) -> list[str]:
    return sorted({league.people[Account.of(gap["site"], each)].name for each in player_ids}, key=str.casefold)

"""Gathers logged games, stated results and journal entries into league games."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import UTC, datetime, time, timedelta, tzinfo
from functools import cached_property

from auditor.league.declared import joinings
from auditor.league.games import LIVE_KEY, SUMMARY_KEYS, LeagueGame, StatedResult, summary_key
from auditor.league.journal import AttachedSheet, ClaimedLedger, Closed, Declaration, Journal, LeftOut, Posted, Ruling
from auditor.league.stated.stored import log_of_ledger, opened_at
from auditor.replay.declared import Joining, joined_games
from auditor.store.database import Database, Row
from auditor.store.games import game_title, games_holding
from parser.sites import site_title

_LIVE_START = time(20)
_AROUND_LIVE_START = (timedelta(hours=-14), timedelta(hours=10))  # its night, from six to six


class GameKeys:
    """The journal names a game by any of its hands, since a longer download can change the game's own key."""

    def __init__(self, database: Database, journal: Journal, stated: Sequence[StatedResult]) -> None:
        self._database = database
        by_source = {each.source: each for each in stated}
        claimed = (entry for entry in journal.of(ClaimedLedger) if entry.source in by_source)
        self.ledgers = {entry.game: by_source[entry.source] for entry in claimed}  # the latest of each game
        self._game_of: dict[str, str] = {}
        named = [key for entry in journal.of(Declaration) for key in entry.games]
        named += [key for entry in journal.of(LeftOut) for key in entry.games]
        named += [entry.hand for entry in journal.of(Ruling)]
        named += [entry.game for entry in journal.entries if isinstance(entry, AttachedSheet | Closed | Posted)]
        self._look_up(named)

    def __getitem__(self, key: str) -> str:
        """The logged game that a key is in now. A game with no log goes by its own key, until its log comes."""
        if key.startswith((*SUMMARY_KEYS.values(), LIVE_KEY)):
            return self._logged_tournaments.get(key, key)
        if key in self.ledgers:
            return self._logged_ledgers.get(key) or key
        if key not in self._game_of:
            self._look_up([key])
        return self._game_of[key]

    def _look_up(self, keys: Sequence[str]) -> None:
        found = games_holding(self._database, keys)
        self._game_of |= {key: found.get(key, key) for key in keys}

    def players_in(self, game: str) -> set[str]:
        """The accounts of a logged game's players, and their names in small letters."""
        query = """SELECT unnest([site || ':' || player_id, lower(player)])
                   FROM stays JOIN games USING (game) WHERE game = $game"""
        return set(self._database.column(query, game=game))

    @cached_property
    def _logged_ledgers(self) -> dict[str, str | None]:
        games = {row["game"]: row for row in self._database.rows("SELECT game, started_at, ended_at FROM games")}
        return {key: log_of_ledger(self._database, ledger.claim, games) for key, ledger in self.ledgers.items()}

    @cached_property
    def _logged_tournaments(self) -> dict[str, str]:
        query = "SELECT site, tournament, game FROM games WHERE tournament <> '' ORDER BY started_at, game"
        return {summary_key(row["site"], row["tournament"]): row["game"] for row in self._database.rows(query)}


def gather_games(
    logged_games: Iterable[Row], stated: Sequence[StatedResult], journal: Journal, keys: GameKeys, zone: tzinfo | None
) -> list[LeagueGame]:
    """Oldest first."""
    parts = {row["game"]: _logged_part(row) for row in logged_games}
    _add_summaries(parts, stated, keys)
    _add_ledgers(parts, keys)
    _add_sheets(parts, stated, journal, keys, zone)
    games = [_joined([parts[key] for key in group]) for group in _groups(parts, journal, keys)]

    holder = {key: game for game in games for key in game.part_keys}
    for entry in journal.entries:
        if isinstance(entry, Declaration) and not entry.apart:
            for key in {holder[keys[each]].key for each in entry.games if keys[each] in holder}:
                holder[key].declarations.append(entry)
        elif isinstance(entry, Ruling) and keys[entry.hand] in holder:
            holder[keys[entry.hand]].rulings.append(entry)
        elif isinstance(entry, Posted) and keys[entry.game] in holder:
            holder[keys[entry.game]].postings.append(entry)
    return sorted(games, key=_by_start)


def _logged_part(row: Row) -> LeagueGame:
    title = game_title(row["site"], row["title"], row["kind"])
    return LeagueGame(row["game"], [row["game"]], title, row["started_at"], logged_games=[row])


def _by_start(game: LeagueGame) -> tuple[datetime, str]:
    return game.started_at or datetime.min, game.key


def _as_stored(moment: datetime) -> datetime:
    return moment.astimezone(UTC).replace(tzinfo=None)


def _add_summaries(parts: dict[str, LeagueGame], stated: Sequence[StatedResult], keys: GameKeys) -> None:
    for each in stated:
        summary = each.claim
        if summary.kind == "summary":
            key = keys[summary_key(summary.site, summary.tournament)]
            if key not in parts:
                started_at = summary.started_at and _as_stored(summary.started_at)
                title = f"{site_title(summary.site)} Tournament {summary.tournament}"
                parts[key] = LeagueGame(key, [key], title, started_at)
            parts[key].stated.append(replace(each, about=key))


def _add_ledgers(parts: dict[str, LeagueGame], keys: GameKeys) -> None:
    for key, ledger in keys.ledgers.items():
        if keys[key] == key:
            stated = [replace(ledger, about=key)]
            parts[key] = LeagueGame(key, [key], "PokerNow cash game", opened_at(ledger.claim), stated=stated)


def _add_sheets(
    parts: dict[str, LeagueGame], stated: Sequence[StatedResult], journal: Journal, keys: GameKeys, zone: tzinfo | None
) -> None:
    by_source = {each.source: each for each in stated}
    latest = {keys[entry.game]: entry for entry in journal.of(AttachedSheet)}
    for key, entry in latest.items():
        if entry.source not in by_source:
            continue
        if entry.day:
            parts[key] = LeagueGame(key, [key], "Live game", _as_stored(datetime.combine(entry.day, _LIVE_START, zone)))
        if key in parts:
            parts[key].stated.append(replace(by_source[entry.source], about=key, accounts=entry.accounts))


def _sheets_with_logs(parts: dict[str, LeagueGame], keys: GameKeys) -> Iterator[Joining]:
    """A sheet of buy-ins and cash-outs is of the one logged cash game of its night that most of its players were in."""
    for key, live in parts.items():
        if not (key.startswith(LIVE_KEY) and live.started_at and live.stated[0].claim.rows[0].buy_in is not None):
            continue
        earliest, latest = (live.started_at + offset for offset in _AROUND_LIVE_START)
        accounts = live.stated[0].accounts
        fitting = []
        for part in parts.values():
            if part.logged_games and earliest <= (part.started_at or latest) < latest and part.kind == "cash":
                players = keys.players_in(part.key)
                known = sum(name.lower() in players or account in players for name, account in accounts.items())
                if 2 * known > len(accounts):
                    fitting.append(part.key)
        if len(fitting) == 1:
            yield Joining((fitting[0], key), False)


def _groups(parts: dict[str, LeagueGame], journal: Journal, keys: GameKeys) -> list[list[str]]:
    """The keys of the parts that count as one game. Those that can share chips are one logged game already."""
    declared = [*_sheets_with_logs(parts, keys), *joinings(journal)]
    joined = joined_games(declared, lambda key: keys[key] if keys[key] in parts else None)
    return [*joined, *([key] for key in set(parts).difference(*joined))]


def _joined(parts: list[LeagueGame]) -> LeagueGame:
    """It goes by its first logged part."""
    parts = sorted(parts, key=lambda part: (not part.logged_games, _by_start(part)))
    return replace(
        parts[0],
        part_keys=[part.key for part in parts],
        logged_games=[logged for part in parts for logged in part.logged_games],
        stated=[each for part in parts for each in part.stated],
    )

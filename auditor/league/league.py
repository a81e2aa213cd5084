"""Every game's result, worked out afresh from the stored hands, the claimed results and the organiser's journal."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from functools import cached_property
from zoneinfo import ZoneInfo

from auditor.errors import FloorcallError
from auditor.league.games import LeagueGame, StatedResult
from auditor.league.journal import AttachedSheet, Declaration, Journal, Posted, Ruling
from auditor.league.league_file import load_settings
from auditor.league.people import People
from auditor.league.results.calculation import Shared, work_out
from auditor.league.results.model import Result
from auditor.league.results.stays import read_histories
from auditor.league.settings import Season
from auditor.league.stated.stored import game_of_ledger, read_stated
from auditor.settings_file import nearest
from auditor.store.database import Database, Row
from auditor.store.games import find_games, find_hand, local

NIGHT_ENDS = timedelta(hours=6)  # a game that starts before six in the morning belongs to the evening before


def night_of(started_at: datetime | None, zone: tzinfo | None) -> date | None:
    return (local(max(started_at, datetime(2, 1, 1)), zone) - NIGHT_ENDS).date() if started_at else None


class League:
    """Holds an open database, so it lives only as long as that connection."""

    def __init__(self, database: Database, zone: tzinfo | None = None, *, about: Sequence[str] | None = None) -> None:
        """A book `about` some games may leave out those that have no bearing on them, and so opens sooner."""
        self._about = about
        self.database, self.settings = database, load_settings(database.path)
        self.zone = zone or (ZoneInfo(self.settings.time_zone) if self.settings.time_zone else None)
        self.journal = Journal(database)
        self._ledgers_filed = False

    def reopened(self) -> "League":
        """To see what has been added to the journal since."""
        return League(self.database, self.zone)

    @cached_property
    def people(self) -> People:
        return People(self.database, self.journal, self.settings.players)

    @cached_property
    def logged_games(self) -> dict[str, Row]:
        declared = (self.game_of(key) for entry in self.journal.of(Declaration) for key in entry.games)
        kept = "$about::VARCHAR[] IS NULL OR game IN (SELECT unnest($about::VARCHAR[]))"
        rows = self.database.rows(
            f"""SELECT * FROM games
                JOIN (SELECT game, coalesce(sum(rake), 0) AS rake FROM hands WHERE {kept} GROUP BY game) USING (game)
                ORDER BY started_at, game""",
            about=None if self._about is None else [*self._about, *declared],
        )
        return {row["game"]: row for row in rows}

    @cached_property
    def _game_of_hand(self) -> dict[str, str]:
        named = [hand for entry in self.journal.of(Declaration) for hand in entry.games]
        named += [entry.hand for entry in self.journal.of(Ruling)] + [
            entry.game for entry in self.journal.of(AttachedSheet)
        ]
        named += [entry.game for entry in self.journal.of(Posted)]
        rows = self.database.rows("SELECT hand, game FROM hands WHERE hand IN (SELECT unnest($h::VARCHAR[]))", h=named)
        return {row["hand"]: row["game"] for row in rows}

    def game_of(self, key: str) -> str:
        """The game that a journal entry's key is in now. One with no log goes by its own key, until its log comes."""
        if key not in self._game_of_hand and not key.startswith(("ps-t", "live-")):
            found = self.database.column("SELECT game FROM hands WHERE hand = $key", key=key)
            self._game_of_hand[key] = found[0] if found else key
        return self._game_of_hand.get(key) or self._logged_tournaments.get(key, key)

    @cached_property
    def _logged_tournaments(self) -> dict[str, str]:
        query = "SELECT 'ps-t' || tournament, game FROM games WHERE tournament <> '' ORDER BY started_at, game"
        return dict(self.database.connection.execute(query).fetchall())

    @cached_property
    def games(self) -> dict[str, LeagueGame]:
        """By the key of each result, oldest first."""
        of_game = {key: LeagueGame(key, [game]) for key, game in self.logged_games.items()}
        self._file_claims(of_game)
        for entry in self.journal.of(Declaration):
            keys = [key for key in dict.fromkeys(map(self.game_of, entry.games)) if key in of_game]
            if entry.apart:
                for key in keys:
                    of_game[key].part_keys.remove(key)
                    of_game[key].part_keys = [key]
                continue
            together = list(dict.fromkeys(other for key in keys for other in of_game[key].part_keys))
            for key in together:
                of_game[key].part_keys = together
            for key in keys:
                of_game[key].declarations.append(entry)
        for ruling in self.journal.of(Ruling):
            if dossier := of_game.get(self.game_of(ruling.hand)):
                dossier.rulings.append(ruling)
        for posted in self.journal.of(Posted):
            if dossier := of_game.get(self.game_of(posted.game)):
                dossier.postings.append(posted)
        groups = {tuple(dossier.part_keys): None for dossier in of_game.values()}
        merged = [LeagueGame.merged([of_game[key] for key in group]) for group in groups]
        for each in merged:
            each.day = night_of(each.started_at, self.zone)
            each.season = self.settings.season_on(each.day)
        return {each.key: each for each in sorted(merged, key=lambda each: (each.started_at or datetime.min, each.key))}

    @cached_property
    def _claims(self) -> list[StatedResult]:
        return read_stated(self.database)

    def _file_claims(self, of_game: dict[str, LeagueGame]) -> None:
        stored = self._claims
        for each in stored:
            if (claim := each.claim).kind == "summary":
                key = self.game_of(f"ps-t{claim.tournament}")
                started_at = claim.started_at and claim.started_at.astimezone(UTC).replace(tzinfo=None)
                of_game.setdefault(key, LeagueGame(key, [], started_at, f"PokerStars Tournament {claim.tournament}"))
                of_game[key].stated.append(replace(each, about=key))
        by_source = {each.source: each for each in stored}
        for entry in {self.game_of(entry.game): entry for entry in self.journal.of(AttachedSheet)}.values():
            key = self.game_of(entry.game)
            if entry.day and entry.source in by_source:
                evening = datetime.combine(entry.day, time(20), self.zone).astimezone(UTC).replace(tzinfo=None)
                of_game[key] = LeagueGame(key, [], evening, "Live game")
            if key in of_game and entry.source in by_source:
                of_game[key].stated.append(replace(by_source[entry.source], about=key, accounts=entry.accounts))

    def _file_ledgers(self) -> None:
        """Finding a ledger's game takes a query, so it is left until a result is checked."""
        unfiled, self._ledgers_filed = [] if self._ledgers_filed else self._claims, True
        for each in unfiled:
            if each.claim.kind == "ledger" and (key := game_of_ledger(self.database, each.claim, self.logged_games)):
                self.games[self.holding([key])[0]].stated.append(replace(each, about=key))

    def find(self, wanted: str) -> list[str]:
        """The results that a key, a title, a night or a file's name stands for."""
        found = [
            key
            for key, dossier in self.games.items()
            if wanted in (key, key.removeprefix("ps-t"), dossier.declared("title"), str(dossier.day))
            or any(wanted == stored.file or stored.file.endswith(f"/{wanted}") for stored in dossier.stated)
        ]
        return found or self.holding([game["game"] for game in find_games(self.database, wanted)])

    def find_one(self, wanted: str | None) -> str:
        """With no name, the latest."""
        found = list(self.games)[-1:] if wanted is None else self.find(wanted)
        if not found:
            raise FloorcallError("Nothing has been audited yet.")
        if len(found) > 1:
            choices = "\n".join(f"  {result.game}  {result.label}" for result in self.results(found))
            raise FloorcallError(f'"{wanted}" fits several games. Name one by its key:\n{choices}')
        return found[0]

    def find_hand(self, wanted: str, game: str | None = None) -> Row:
        """By its key or the site's number, within whatever `find` makes of `game`."""
        if game is not None:
            holders = self.database.column(
                """SELECT DISTINCT game FROM hands
                   WHERE $wanted IN (hand, number) AND list_contains($logs::VARCHAR[], game)""",
                wanted=wanted.lstrip("#"), logs=self.logged_keys(self.find(game)),
            )  # fmt: skip
            if not holders:
                raise FloorcallError(f'There is no hand "{wanted}" in that game.')
            if len(holders) == 1:
                game = holders[0]
            elif any(game in (str(each.day), each.declared("title")) for each in self.games.values()):
                game = None  # only a log's own name can tell its rooms apart
        return find_hand(self.database, wanted, game)

    def logged_keys(self, keys: Iterable[str]) -> list[str]:
        """The rows of `games` that make up these results, by their keys."""
        return [game["game"] for key in keys for game in self.games[key].logged_games]

    def holding(self, games: Collection[str]) -> list[str]:
        wanted = set(games)
        return [key for key, dossier in self.games.items() if wanted.intersection(dossier.part_keys)]

    def results(self, keys: Collection[str] | None = None, *, check: bool = True) -> list[Result]:
        """Without `check`, claimed results are not compared, which a season's table has no need of."""
        if check:
            self._file_ledgers()
        dossiers = [dossier for key, dossier in self.games.items() if keys is None or key in keys]
        if not dossiers:
            return []
        groups = [[game["game"] for game in dossier.logged_games] for dossier in dossiers]
        histories = read_histories(self.database, self.people, groups)
        shared = Shared(self.database, self.settings, self.people, self.zone)
        return [
            work_out(shared, dossier, found, check=check) for dossier, found in zip(dossiers, histories, strict=True)
        ]

    def checked_results(self, games: Collection[str]) -> list[Result]:
        """The results of those of these games in which something beside the hands can be found wrong."""
        told = self.database.column(
            "SELECT DISTINCT game FROM room_events WHERE kind IN ('finished', 'won_tournament', 'quit')"
        )
        tournaments = {
            game for game in told if game in self.logged_games and self.logged_games[game]["kind"] == "tournament"
        }
        self._file_ledgers()
        dossiers = [self.games[key] for key in self.holding(games)]
        return self.results({each.key for each in dossiers if each.stated or tournaments.intersection(each.part_keys)})

    def result(self, key: str) -> Result:
        return self.results([key])[0]

    def season(self, name: str | None = None) -> Season:
        """With no name, the one that the latest game is in, or else the last."""
        seasons = {season.name: season for season in self.settings.seasons}
        if not seasons:
            raise FloorcallError("There is no season yet. `floorcall league init` starts a league.")
        if name is None:
            played = (each.season for each in reversed(self.games.values()))
            return next(filter(None, played), self.settings.seasons[-1])
        if name not in seasons:
            raise FloorcallError(f'There is no season "{name}". {nearest(name, seasons)}')
        return seasons[name]

    def check_venue(self, venue: str | None) -> None:
        if venue is not None and venue not in self.settings.venues:
            raise FloorcallError(f'The league file has no venue "{venue}". {nearest(venue, self.settings.venues)}')

    def in_season(self, name: str | None) -> list[str]:
        """The keys of its results, or with no name of all. A posted game stays in the season that it was posted in,
        until a correction moves it or that season is renamed."""
        if name is None:
            return list(self.games)
        season, names = self.season(name), {each.name for each in self.settings.seasons}

        def is_in(dossier: LeagueGame) -> bool:
            posted_in = dossier.postings[-1].season if dossier.postings else None
            return posted_in == name if posted_in in names else dossier.season is season

        return [key for key, dossier in self.games.items() if is_in(dossier)]

    def season_results(self, season: Season, venue: str | None = None) -> list[Result]:
        self.check_venue(venue)
        results = self.results(set(self.in_season(season.name)), check=False)
        return [each for each in results if venue in (None, each.venue)]

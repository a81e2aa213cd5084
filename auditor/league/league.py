"""The league: its games and people, and results calculated from the stored hands, files and journal."""

from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from contextlib import suppress
from copy import copy
from dataclasses import replace
from datetime import tzinfo
from functools import cached_property
from pathlib import Path
from typing import TypeVar
from zoneinfo import ZoneInfo

from auditor.errors import FloorcallError
from auditor.league.games import SUMMARY_KEYS, LeagueGame, StatedResult
from auditor.league.gathering import GameKeys, gather_games
from auditor.league.journal import ClaimedLedger, Declaration, Journal
from auditor.league.league_file import load_settings
from auditor.league.memory import Memory
from auditor.league.people import People
from auditor.league.questions import Questions
from auditor.league.results.calculation import calculate, put_in_order
from auditor.league.results.debts import HandDebt, read_debts, read_raked_pots, unruled
from auditor.league.results.evidence import Evidence
from auditor.league.results.gaps import lacks_hands
from auditor.league.results.model import Result
from auditor.league.results.notes import while_playing
from auditor.league.results.points import points_scheme
from auditor.league.results.posting import hold_to_posted
from auditor.league.results.rulings import decisions
from auditor.league.results.stays import Histories, read_histories
from auditor.league.settings import Season
from auditor.league.stated import check_stated
from auditor.league.stated.stored import game_of_ledger, read_stated
from auditor.league.titles import tell_apart
from auditor.settings_file import nearest
from auditor.store.database import Database, Row
from auditor.store.games import find_games, find_hand, night_of

Answer = TypeVar("Answer")


class League:
    """Holds an open database, so it lives only as long as that connection. A `key` is a league game's."""

    def __init__(
        self,
        database: Database,
        zone: tzinfo | None = None,
        *,
        about: Sequence[str] | None = None,
        home: Path | None = None,
        memory: Memory | None = None,
    ) -> None:
        """If it is only `about` some logged games, it leaves out those with no bearing on them, and opens sooner.

        A copy of a database takes its settings from beside the original, which is its `home`.
        With the `memory` of an earlier league, it calculates only what has changed since.
        """
        self.database = database
        self._home = home or database.path
        self.settings = load_settings(self._home)
        self.zone = zone or (ZoneInfo(self.settings.time_zone) if self.settings.time_zone else None)
        self.journal = Journal(database)
        self._about = about
        self._ledgers_sought: set[str] = set()
        self._memory = memory or Memory()

    def resume(self, database: Database) -> None:
        """Goes on with a new connection to the same, unchanged league, and keeps what it has read.

        What results add to is gathered afresh, so that no answer depends on those that were asked for before it.
        """
        self.database.connection = database.connection
        self._ledgers_sought.clear()
        for gathered in ("people", "games", "_questions", "_debts"):
            vars(self).pop(gathered, None)

    def reopened(self) -> "League":
        """To see what has been added to the journal since."""
        return League(self.database, self.zone, home=self._home)

    @cached_property
    def people(self) -> People:
        return People(self.database, self.journal, self.settings.players, self.zone)

    @cached_property
    def logged_games(self) -> dict[str, Row]:
        """The rows of the `games` table, each with its rake, oldest first."""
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
    def games(self) -> dict[str, LeagueGame]:
        """By key, oldest first."""
        games = gather_games(self.logged_games.values(), self._stated, self.journal, self._keys, self.zone)
        for game in games:
            game.day = night_of(game.started_at, self.zone)
            game.season = self.settings.season_on(game.day)
        tell_apart(games, self.zone)
        return {game.key: game for game in games}

    @cached_property
    def _rooms(self) -> dict[tuple[str, int], str]:
        """Numbered in the order of their files' names. Only PokerNow counts each room's hands from 1."""
        rows = self.database.rows("""
            SELECT game, table_number, row_number() OVER (PARTITION BY game ORDER BY min(name), table_number) AS room
            FROM hands SEMI JOIN (FROM games WHERE site = 'pokernow') USING (game) JOIN sources USING (source)
            GROUP BY game, table_number QUALIFY count(*) OVER (PARTITION BY game) > 1
        """)
        return {(row["game"], row["table_number"]): f"room {row['room']}" for row in rows}

    def room_of(self, hand: Row) -> str:
        """Of a row with a `game` and a `table_number`. Empty if the hand's number is enough to tell it by."""
        return self._rooms.get((hand["game"], hand["table_number"]), "")

    @cached_property
    def _keys(self) -> GameKeys:
        return GameKeys(self.database, self.journal, self._stated)

    @cached_property
    def _questions(self) -> Questions:
        return Questions(self)

    @cached_property
    def _debts(self) -> dict[str, list[HandDebt]]:
        return read_debts(self.database, self.people, self.logged_games)

    @cached_property
    def _stated(self) -> list[StatedResult]:
        return read_stated(self.database)

    @cached_property
    def common_ground(self) -> object:
        """All that a result is calculated from, beside its own game, which holds its season, and that game's hands."""
        people = self.people
        return (
            self.settings.players,
            self.settings.others_are_guests,
            self.zone,
            {each: (people[each], people.accounts(each), names) for each, names in people.names.items()},
            self._stated,
            self.journal.of(ClaimedLedger),
        )

    @cached_property
    def _sources(self) -> dict[str, list[str]]:
        query = """SELECT game, list(source || name ORDER BY source) AS sources
                   FROM game_sources JOIN sources USING (source) GROUP BY game"""
        return {row["game"]: row["sources"] for row in self.database.rows(query)}

    def hands_stamp(self, game: LeagueGame) -> object:
        """Changes whenever the game's stored hands do: with its files, its rules, or what its audit was told."""
        return [(logged, self._sources.get(logged["game"])) for logged in game.logged_games]

    def remembered(self, name: Hashable, keys: Iterable[str], work_out: Callable[[], Answer]) -> Answer:
        """For an answer that depends only on these games' hands and on who is who. It must not be changed."""
        basis = self.common_ground, [self.hands_stamp(self.games[key]) for key in keys]
        answer: Answer | None = self._memory.recall(name, basis)
        if answer is None:
            answer = work_out()
            self._memory.keep(name, basis, answer)
        return answer

    def _match_ledgers(self, logged_keys: Iterable[str]) -> None:
        """Finding a ledger's game takes a query, so it is left until a result is checked, or needs the ledger."""
        among = {key: self.logged_games[key] for key in logged_keys if key not in self._ledgers_sought}
        self._ledgers_sought.update(among)
        if not among:
            return
        with_no_log = {entry.source for entry in self.journal.of(ClaimedLedger) if entry.game in self.games}
        for each in (each for each in self._stated if each.source not in with_no_log):
            if each.claim.kind == "ledger" and (logged := game_of_ledger(self.database, each.claim, among)):
                self.games[self.holding([logged])[0]].stated.append(replace(each, about=logged))

    def game_of(self, hand_key: str) -> str:
        """The logged game that holds the hand now. The key of a game with no log stands for itself."""
        return self._keys[hand_key]

    def logged_keys(self, keys: Iterable[str]) -> list[str]:
        return [logged for key in keys for logged in self.games[key].logged_keys]

    def holding(self, part_keys: Collection[str]) -> list[str]:
        """The keys of the league games that these logged games are part of."""
        wanted = set(part_keys)
        return [key for key, game in self.games.items() if wanted.intersection(game.part_keys)]

    def find(self, wanted: str) -> list[str]:
        """The keys of the games that a key, a title, a night or a file's name stands for."""
        found = [
            key
            for key, game in self.games.items()
            if wanted in (key, game.title, str(game.day))
            or any(key == start + wanted for start in SUMMARY_KEYS.values())
            or any(wanted == stated.file or stated.file.endswith(f"/{wanted}") for stated in game.stated)
        ]
        return found or self.holding([logged["game"] for logged in find_games(self.database, wanted)])

    def find_one(self, wanted: str | None) -> str:
        """With no name, the latest."""
        found = list(self.games)[-1:] if wanted is None else self.find(wanted)
        if not found:
            raise FloorcallError("Nothing has been audited yet.")
        if len(found) > 1:
            choices = "\n".join(f"  {key}  {self.games[key].label}" for key in found)
            raise FloorcallError(f'"{wanted}" fits several games.', advice=f"Name one by its key:\n{choices}")
        return found[0]

    def find_hand(self, wanted: str, game: str | None = None) -> Row:
        """By its key or the site's number, within whatever `find` makes of `game`."""
        if game is not None:
            holders = self.database.column(
                """SELECT DISTINCT game FROM hands
                   WHERE $wanted IN (hand, number) AND list_contains($logged::VARCHAR[], game)""",
                wanted=wanted.lstrip("#"),
                logged=self.logged_keys(self.find(game)),
            )
            if not holders:
                raise FloorcallError(f'There is no hand "{wanted}" in that game.')
            # Only a log's own name can tell its rooms apart.
            if not any(game in (each.declared("title"), str(each.day)) for each in self.games.values()):
                with suppress(FloorcallError):
                    return find_hand(self.database, wanted, game)
            game = holders[0] if len(holders) == 1 else None
        return find_hand(self.database, wanted, game)

    def results(self, keys: Collection[str] | None = None, *, check: bool = True) -> list[Result]:
        """Without `check`, stated results are not compared, which a season's table has no need of."""
        games = [game for key, game in self.games.items() if keys is None or key in keys]
        if not games:
            return []
        seasons = [season.name for season in self.settings.seasons]
        histories = self._histories_of(games)
        self._match_ledgers(
            key
            for game, of_game in zip(games, histories, strict=True)
            if check or (game.kind == "cash" and lacks_hands(of_game))
            for key in game.logged_keys
        )
        results = []
        for game, of_game in zip(games, histories, strict=True):
            result = self._calculated(game, of_game, check)
            if self._about is None:  # what is asked depends on the other games
                result.questions = self._questions.open_in(result)
            if game.kind == "cash":  # a tournament's chips are no money
                debts = [debt for key in game.logged_keys for debt in self._debts.get(key, ())]
                result.unruled_debts = unruled(debts, decisions(game.rulings), self.people)
            if result.may_go_on:
                result.notes = while_playing(result.notes)
            if game.postings:
                hold_to_posted(result, game.postings, self.people, seasons)
            results.append(result)
        return results

    def _histories_of(self, games: Sequence[LeagueGame]) -> list[Histories]:
        bases = {game.key: (self.common_ground, self.hands_stamp(game)) for game in games}
        found = {key: self._memory.recall(("histories", key), basis) for key, basis in bases.items()}
        if unread := {game.key: game.logged_keys for game in games if found[game.key] is None}:
            for key, read in zip(unread, read_histories(self.database, self.people, [*unread.values()]), strict=True):
                self._memory.keep(("histories", key), bases[key], read)
                found[key] = read
        return list(found.values())

    def _calculated(self, game: LeagueGame, histories: Histories, check: bool) -> Result:
        """A game with a ledger is calculated each time, since that is how `people` learns the ledger's names."""
        name = "result", game.key, check
        basis = self.common_ground, self.hands_stamp(game), game, points_scheme(game, self._home)
        has_ledger = any(stated.claim.kind == "ledger" for stated in game.stated)
        result: Result | None = None if has_ledger else self._memory.recall(name, basis)
        if result is None:
            raked_pots = read_raked_pots(self.database, self.people, game.rulings)
            evidence = Evidence(game, histories, self.people, raked_pots)
            result = calculate(evidence, self.settings, self.zone, self._home)
            if check:
                check_stated(result, evidence, self.database)
            put_in_order(result)
            self._memory.keep(name, basis, result)
        return replace(result, players=[copy(player) for player in result.players])

    def result(self, key: str) -> Result:
        return self.results([key])[0]

    def checked_results(self, part_keys: Collection[str]) -> list[Result]:
        """The results of those of these logged games in which something beside the hands bears on the verdict."""
        with_exits = self.database.column(
            """SELECT DISTINCT game FROM room_events e JOIN games g USING (game)
               WHERE g.kind = 'tournament' AND e.kind IN ('finished', 'won_tournament', 'quit')"""
        )
        checkable = set(self.holding(with_exits))
        checkable.update(key for key, game in self.games.items() if self._questions.watched_hands(game))
        self._match_ledgers(self.logged_games)
        return self.results({key for key in self.holding(part_keys) if key in checkable or self.games[key].stated})

    def season(self, name: str | None = None) -> Season:
        """With no name, the one that the latest game is in, or else the last."""
        seasons = {season.name: season for season in self.settings.seasons}
        if not seasons:
            raise FloorcallError("There is no season yet.", command="`floorcall league init` starts a league.")
        if name is None:
            played = [game.season for game in self.games.values() if game.season]
            return (played or self.settings.seasons)[-1]
        if name not in seasons:
            raise FloorcallError(f'There is no season "{name}".', advice=nearest(name, seasons))
        return seasons[name]

    def check_venue(self, venue: str | None) -> None:
        venues = self.settings.venues
        if venue is not None and venue not in venues:
            raise FloorcallError(f'The league file has no venue "{venue}".', advice=nearest(venue, venues))

    def in_season(self, name: str | None) -> list[str]:
        """The keys of its games, or with no name of all. A posted game stays in the season that it was posted in,
        until a correction moves it or that season is renamed."""
        if name is None:
            return list(self.games)
        season = self.season(name)
        names = {each.name for each in self.settings.seasons}

        def is_in(game: LeagueGame) -> bool:
            posted_in = game.postings[-1].season if game.postings else None
            return posted_in == name if posted_in in names else game.season is season

        return [key for key, game in self.games.items() if is_in(game)]

    def season_results(self, season: Season, venue: str | None = None) -> list[Result]:
        self.check_venue(venue)
        results = self.results(set(self.in_season(season.name)), check=False)
        return [result for result in results if venue in (None, result.venue)]

"""A season as a static site. It works from a disk too, so replays come as scripts, which need no fetch.

All of it is for every player to read: nothing here asks for private cards. No file is named after users' text.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from datetime import date
from hashlib import sha256
from typing import Any

from auditor.errors import FloorcallError
from auditor.html.night import night_html
from auditor.html.pages import asset, render, script_data
from auditor.html.player import player_html
from auditor.league.league import League
from auditor.stats.filters import Filter
from auditor.views import figures
from auditor.views.night import Night, NightGame, night_report, nights
from auditor.views.night_charts import listed_hands
from auditor.views.player import player_pages, player_rows
from auditor.views.replayer import public_hands
from auditor.views.season import season_page

Data = dict[str, Any]
File = tuple[str, str]  # a name and its text
Progress = Callable[[int, int], None]
_ASSETS = ("site.css", "site.js", "replayer.css", "replayer.js")
_MOST_PLAYERS = 100  # with pages, beside those in the standings: a fast-fold table has thousands
_HANDS_IN_A_LIST = 8


def _code(*keys: str) -> str:
    """Stands for keys in names and links, and stays the same from run to run."""
    return sha256("\n".join(keys).encode(errors="replace")).hexdigest()[:12]


class Site:
    """Without a season's name it is that of the latest game, and without a league, all games."""

    def __init__(self, league: League, season: str | None = None, *, with_money: bool = False) -> None:
        chosen = league.season(season) if season is not None or league.settings.seasons else None
        if not league.games:
            raise FloorcallError("Nothing has been audited yet.")
        self.league, self.with_money = league, with_money
        self.name, self.season = league.settings.name or "Poker nights", chosen.name if chosen else None
        self.standings = season_page(league, chosen) if chosen else None
        keys = set(league.in_season(self.season))
        self.nights = {day: kept for day, all_ in nights(league).items() if (kept := [k for k in all_ if k in keys])}
        self._night_of = {key: day for day, kept in self.nights.items() for key in kept}
        self._game_of = {row["hand"]: row["game"] for row in league.database.rows("SELECT hand, game FROM hands")}
        self.players = sorted(player_rows(league, Filter(self.season)), key=lambda row: -row.figures.hands)
        self._units = self._units_of_players()

    def _units_of_players(self) -> dict[str, list[str]]:
        """Those who get pages, each with one page for each unit that they played in."""
        hands: Counter[str] = Counter()
        units: dict[str, list[str]] = defaultdict(list)
        for row in self.players:
            hands[row.account] += row.figures.hands
            units[row.account].append(row.unit)
        ranked = [row.account for row in self.standings.standings.players] if self.standings else []
        return {key: units[key] or [""] for key in (*ranked, *dict(hands.most_common(_MOST_PLAYERS)))}

    def night_link(self, key: str) -> str | None:
        return _night_file(self._night_of[key]) if key in self._night_of else None

    def player_link(self, account: str, unit: str | None = None) -> str | None:
        if not (units := self._units.get(account)):
            return None
        return f"player-{_code(account, unit if unit is not None and unit in units else units[0])}.html"

    def replay_link(self, hand: str) -> str:
        return f"replay.html#game={_code(self._game_of[hand])}&hand={_code(hand)}"

    def files(self, progress: Progress = lambda done, total: None) -> Iterator[File]:
        total = len(self.nights) + sum(map(len, self._units.values()))
        summaries = []
        for day, keys in self.nights.items():
            night = night_report(self.league, keys)
            yield from self._night(day, night)
            titles = [game.title for game in night.games]
            summaries.append(
                {"link": _night_file(day), "title": night.title, "verdict": night.verdict, "games": titles}
            )
            progress(len(summaries), total)
        for done, file in enumerate(self._players(), len(summaries) + 1):
            yield file
            progress(done, total)
        if self.standings:
            yield (
                "index.html",
                render("site_standings.html", site=self, page=self.standings, nights=summaries, words=figures),
            )
        yield "nights.html" if self.standings else "index.html", render("site_nights.html", site=self, nights=summaries)
        yield "players.html", render("site_players.html", site=self, words=figures)
        yield "replay.html", render("site_replay.html", site=self)
        yield from ((name, asset(name)) for name in _ASSETS)

    def _night(self, day: date | None, night: Night) -> Iterator[File]:
        played = [game for game in night.games if game.logged_keys]
        yield _night_file(day), night_html(night, site=self, played=[vars(game) | self._hands(game) for game in played])
        for game in played:
            yield from (self._replays(key, game, day, night.title) for key in game.logged_keys)

    def _hands(self, game: NightGame) -> Data:
        games = game.logged_keys
        return {"hands": listed_hands(self.league, games), "pots": listed_hands(self.league, games, biggest_pots=True)}

    def _replays(self, key: str, game: NightGame, day: date | None, night: str) -> File:
        rulings = defaultdict(list)
        for ruling in game.rulings:
            rulings[ruling.hand_key].append(ruling.text)
        # Each is turned into text at once, so that a long game's records are never all in memory.
        hands = ",".join(
            script_data(vars(hand) | {"code": _code(hand.key), "rulings": rulings[hand.key]})
            for hand in public_hands(self.league, key)
        )
        about = script_data({"code": _code(key), "title": game.title, "night": night, "link": _night_file(day)})
        return f"game-{_code(key)}.js", f"showGame({about},[{hands}]);\n"

    def _players(self) -> Iterator[File]:
        people = [self.league.people[account] for account in self._units]
        standings = {row.account: row for row in self.standings.standings.players} if self.standings else {}
        for page in player_pages(self.league, people, Filter(self.season), private=False, most=_HANDS_IN_A_LIST):
            html = player_html(page, site=self, standing=standings.get(page.account), units=self._units[page.account])
            yield f"player-{_code(page.account, page.profile.unit)}.html", html


def _night_file(day: date | None) -> str:
    return f"night-{day or 'undated'}.html"

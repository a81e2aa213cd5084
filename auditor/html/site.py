"""A season as a static site. It works from a disk too, so replays come as scripts, which need no fetch.

All of it is for every player to read: nothing here asks for private cards. No file is named after users' text.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import date
from functools import cached_property, lru_cache
from hashlib import sha256

from markupsafe import Markup, escape

from auditor.errors import FloorcallError
from auditor.html.night import night_html
from auditor.html.pages import asset, render, script_data
from auditor.html.player import comparison_html, player_html
from auditor.html.replayer import replayer_script
from auditor.league.league import League
from auditor.stats.filters import Filter
from auditor.stats.hole_cards import Held, held_in
from auditor.views import figures
from auditor.views.highlights import highlights
from auditor.views.night import Night, NightGame, night_reports, nights
from auditor.views.night_charts import ListedHand, biggest_pots, listed_hands
from auditor.views.player import player_pages, player_rows
from auditor.views.replayer import public_hands
from auditor.views.season import season_page

File = tuple[str, str]  # a name and its text
Progress = Callable[[int, int], None]
_ASSETS = ("site.css", "site.js", "replayer.css", "player.css", "compare.js")
_MOST_PLAYERS = 100  # with pages, beside those in the standings: a fast-fold table has thousands
_HANDS_IN_A_LIST = 8
_HANDS_AS_SLOW_AS_A_PAGE = 10


@lru_cache(maxsize=50_000)
def _code(*keys: str) -> str:
    """Stands for keys in names and links, and stays the same from run to run."""
    return sha256("\n".join(keys).encode(errors="replace")).hexdigest()[:12]


@dataclass
class NightLink:
    link: str
    night: Night


@dataclass
class GameHands:
    game: NightGame
    hands: list[ListedHand]
    biggest_pots: list[ListedHand]
    held: dict[str, list[Held]]  # in those pots


class Site:
    """Without a season's name it is that of the latest game, and without a league, all games."""

    def __init__(self, league: League, season: str | None = None, *, with_money: bool = False) -> None:
        chosen = league.season(season) if season is not None or league.settings.seasons else None
        if not league.games:
            raise FloorcallError("Nothing has been audited yet.")
        self.league = league
        self.with_money = with_money
        self.name = league.settings.name or "Poker nights"
        self.season = chosen.name if chosen else None
        self.standings = season_page(league, chosen, with_money=with_money) if chosen else None
        in_season = set(league.in_season(self.season))
        by_night = {day: [key for key in keys if key in in_season] for day, keys in nights(league).items()}
        self.nights = {day: keys for day, keys in by_night.items() if keys}
        self._night_of = {key: day for day, kept in self.nights.items() for key in kept}
        self._game_of = {row["hand"]: row["game"] for row in league.database.rows("SELECT hand, game FROM hands")}
        league.database.run("SET threads = 1")  # the queries are many and small, so more threads only add work
        self.players = sorted(player_rows(league, Filter(self.season)), key=lambda row: -row.figures.hands)
        boards = self.standings.standings.leaderboards if self.standings else []
        self._winnings = [row for board in boards for row in board.players]
        self._units = self._units_of_players()

    def _units_of_players(self) -> dict[str, list[str]]:
        """Those who get pages, each with one page for each unit that they played in."""
        hands: Counter[str] = Counter()
        units: dict[str, list[str]] = defaultdict(list)
        for row in self.players:
            hands[row.account] += row.figures.hands
            units[row.account].append(row.unit)
        ranked = [row.account for row in self.standings.standings.players] if self.standings else []
        ranked += [row.account for row in self._winnings]
        return {key: units[key] or [""] for key in (*ranked, *dict(hands.most_common(_MOST_PLAYERS)))}

    def night_link(self, key: str) -> str | None:
        return _night_file(self._night_of[key]) if key in self._night_of else None

    def player_link(self, account: str, unit: str | None = None) -> str | None:
        if not (units := self._units.get(account)):
            return None
        return f"player-{_code(account, unit if unit is not None and unit in units else units[0])}.html"

    def player_code(self, account: str) -> str:
        return _code(account)

    def comparison_link(self, unit: str, *accounts: str) -> str | None:
        if not unit or sum(unit in units for units in self._units.values()) < 2:
            return None
        return f"compare-{_code(unit)}.html#{','.join(map(_code, accounts))}".removesuffix("#")

    @cached_property
    def replay_links(self) -> dict[str, Markup]:
        """By each hand's key. Pages link to a hand many times, so each is made and escaped once."""
        return {
            hand: escape(f"replay.html#game={_code(game)}&hand={_code(hand)}") for hand, game in self._game_of.items()
        }

    def files(self, progress: Progress = lambda done, total: None) -> Iterator[File]:
        """`progress` counts hands, and a player's page as so many of them."""
        logged = {key for game in self._night_of for key in self.league.games[game].logged_keys}
        hands = sum(game in logged for game in self._game_of.values())
        total = hands + _HANDS_AS_SLOW_AS_A_PAGE * sum(map(len, self._units.values()))
        done = 0

        def advance(amount: int) -> None:
            nonlocal done
            done += amount
            progress(done, total)

        links = []
        reports = night_reports(self.league, self.nights.values(), with_money=self.with_money)
        for day, night in zip(self.nights, reports, strict=True):
            linked = NightLink(_night_file(day), night)
            links.append(linked)
            yield from self._night(linked, advance)
        yield from self._players(advance)
        if self.standings:
            best = highlights(self.league, self._night_of)
            standings = render(
                "site_standings.html", site=self, page=self.standings, nights=links, highlights=best, words=figures
            )
            yield "index.html", standings
        yield "nights.html" if self.standings else "index.html", render("site_nights.html", site=self, nights=links)
        yield "players.html", render("site_players.html", site=self, words=figures)
        yield "replay.html", render("site_replay.html", site=self)
        yield "replayer.js", replayer_script()
        yield from ((name, asset(name)) for name in _ASSETS)

    def _night(self, linked: NightLink, advance: Callable[[int], None]) -> Iterator[File]:
        played = [game for game in linked.night.games if game.logged_keys]
        best = highlights(self.league, [game.key for game in played]) if played else []
        yield linked.link, night_html(linked.night, site=self, highlights=best, played=list(map(self._hands, played)))
        for game in played:
            yield from (self._replays(key, game, linked, advance) for key in game.logged_keys)

    def _hands(self, game: NightGame) -> GameHands:
        hands = listed_hands(self.league, game.logged_keys)
        pots = biggest_pots(hands)
        held = held_in(self.league, [pot.hand_key for pot in pots], game.logged_keys, private=False)
        return GameHands(game, hands, pots, held)

    def _replays(self, key: str, game: NightGame, linked: NightLink, advance: Callable[[int], None]) -> File:
        rulings = defaultdict(list)
        for ruling in game.rulings:
            if not ruling.whole_game:
                rulings[ruling.hand_key].append(ruling.text)
        hands = []  # as text, so that a long game's records are never all in memory
        accounts: set[str] = set()
        for hand in public_hands(self.league, key):
            accounts.update(seat.account for seat in hand.seats)
            hands.append(script_data(vars(hand) | {"code": _code(hand.key), "rulings": rulings[hand.key]}))
            advance(1)
        players = {account: self.player_link(account) for account in sorted(accounts)}
        about = script_data({"code": _code(key), "night": linked.night.title, "link": linked.link, "players": players})
        return f"game-{_code(key)}.js", f"showGame({about},[{','.join(hands)}]);\n"

    def _players(self, advance: Callable[[int], None]) -> Iterator[File]:
        people = [self.league.people[account] for account in self._units]
        pages = player_pages(
            self.league, people, Filter(self.season), private=False, with_money=self.with_money, most=_HANDS_IN_A_LIST
        )
        for page in pages:
            html = player_html(page, site=self, units=self._units[page.account])
            yield f"player-{_code(page.account, page.profile.unit)}.html", html
            advance(_HANDS_AS_SLOW_AS_A_PAGE)
        for unit in dict.fromkeys(page.profile.unit for page in pages):
            if name := self.comparison_link(unit):
                yield name, comparison_html([page for page in pages if page.profile.unit == unit], unit, site=self)


def _night_file(day: date | None) -> str:
    return f"night-{day or 'undated'}.html"

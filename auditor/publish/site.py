"""A season as a static site. It works from a disk too, so replays come as scripts, which need no fetch.

All of it is for every player to read: nothing here asks for private cards. No file is named after users' text.
"""

import io
import json
import re
import shutil
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from datetime import date
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from auditor.errors import FloorcallError
from auditor.league.book import Book
from auditor.publish.night import night_data, night_html, nights, without_folders
from auditor.publish.night_charts import biggest_pots
from auditor.publish.pages import render
from auditor.publish.player import player_data, players_data
from auditor.publish.replayer import asset, game_replays
from auditor.publish.season_page import season_page
from auditor.stats.filters import Filter
from auditor.store.games import local
from parser.money import spell

Data = dict[str, Any]
File = tuple[str, str]  # a name and its text
Progress = Callable[[int, int], None]
MANIFEST = "floorcall-site.txt"  # lists what was written, so that the next run replaces nothing else
_OWN_NAME = re.compile(r"[a-z0-9-]+\.(?:html|css|js)")
_ASSETS = ("site.css", "site.js", "replayer.css", "replayer.js")
_MOST_PLAYERS = 100  # with pages, beside those in the standings: a fast-fold table has thousands
_HANDS_IN_A_LIST = 8


def _code(*keys: str) -> str:
    """Stands for keys in names and links, and stays the same from run to run."""
    return sha256("\n".join(keys).encode(errors="replace")).hexdigest()[:12]


class Site:
    """Without a season's name it is that of the latest game, and without a league, all games."""

    def __init__(self, book: Book, season: str | None = None, *, with_money: bool = False) -> None:
        chosen = book.season(season) if season is not None or book.league.seasons else None
        if not book.dossiers:
            raise FloorcallError("Nothing has been audited yet.")
        self.book, self.with_money = book, with_money
        self.name, self.season = book.league.name or "Poker nights", chosen.name if chosen else None
        self.standings = season_page(book, chosen) if chosen else None
        keys = set(book.in_season(self.season))
        self.nights = {day: kept for day, all_ in nights(book).items() if (kept := [k for k in all_ if k in keys])}
        self._night_of = {key: day for day, kept in self.nights.items() for key in kept}
        self._game_of = {row["hand"]: row["game"] for row in book.database.rows("SELECT hand, game FROM hands")}
        self.players = sorted(players_data(book, Filter(self.season)), key=lambda row: -row["hands"])
        self._units = self._units_of_players()

    def _units_of_players(self) -> dict[str, list[str]]:
        """Those who get pages, each with one page for each unit that they played in."""
        hands: Counter[str] = Counter()
        units = defaultdict(list)
        for row in self.players:
            hands[row["account"]] += row["hands"]
            units[row["account"]].append(row["unit"])
        ranked = [row["account"] for row in self.standings["players"]] if self.standings else []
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
        pages = [(account, unit) for account, units in self._units.items() for unit in units]
        total, summaries = len(self.nights) + len(pages), []
        for day, keys in self.nights.items():
            night = night_data(self.book, keys)
            yield from self._night(day, night)
            titles = [game["title"] for game in night["games"]]
            summaries.append(
                {"link": _night_file(day), "title": night["title"], "verdict": night["verdict"], "games": titles}
            )
            progress(len(summaries), total)
        for done, (account, unit) in enumerate(pages, len(summaries) + 1):
            yield self._player(account, unit)
            progress(done, total)
        if self.standings:
            yield "index.html", render("site_standings.html", site=self, page=self.standings, nights=summaries)
        yield "nights.html" if self.standings else "index.html", render("site_nights.html", site=self, nights=summaries)
        yield "players.html", render("site_players.html", site=self)
        yield "replay.html", render("site_replay.html", site=self)
        yield from ((name, asset(name)) for name in _ASSETS)

    def _night(self, day: date | None, night: Data) -> Iterator[File]:
        played = [game for game in night["games"] if game["games"]]
        yield _night_file(day), night_html(night, site=self, played=[game | self._hands(game) for game in played])
        for game in played:
            yield from (self._replays(key, game, day, night["title"]) for key in game["games"])

    def _hands(self, game: Data) -> Data:
        """All its `hands`, and those with the biggest `pots`."""
        rows = self.book.database.rows(
            """SELECT hand, number, ordinal, h.started_at, pot, h.unit, verdict, winners FROM hands h LEFT JOIN (
                   SELECT hand, list(site || ':' || player_id ORDER BY won DESC, seat) AS winners
                   FROM seats JOIN games USING (game) WHERE won > 0 AND list_contains($games, game) GROUP BY hand
               ) USING (hand) WHERE list_contains($games, game) ORDER BY list_position($games, game), ordinal""",
            games=game["games"],
        )
        hands = {
            row["hand"]: {
                "hand_key": row["hand"], "hand": row["number"] or row["ordinal"], "verdict": row["verdict"],
                "time": row["started_at"] and local(row["started_at"], self.book.zone),
                "pot": None if row["pot"] is None else spell(row["pot"], row["unit"]),
                "winners": ", ".join(self.book.people[account].name for account in row["winners"] or ()),
            }
            for row in rows
        }  # fmt: skip
        biggest = biggest_pots(self.book, game["games"])
        return {"hands": list(hands.values()), "pots": [hands[pot["hand_key"]] for pot in biggest]}

    def _replays(self, key: str, game: Data, day: date | None, night: str) -> File:
        files = self.book.database.column(
            "SELECT DISTINCT name FROM game_sources JOIN sources USING (source) WHERE game = $game", game=key
        )
        hands = [
            hand
            | without_folders({"file": hand["file"], "findings": hand["findings"]}, files)
            | {"code": _code(hand["key"])}
            | {"rulings": [each["text"] for each in game["rulings"] if each["hand_key"] == hand["key"]]}
            for hand in game_replays(self.book, key, private=False)
        ]
        data = {"code": _code(key), "title": game["title"], "night": night, "link": _night_file(day), "hands": hands}
        # Escaped to ASCII, so that no host's idea of the encoding matters, and with nothing that looks like a tag.
        text = json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")
        return f"game-{_code(key)}.js", f"showGame({text});\n"

    def _player(self, account: str, unit: str) -> File:
        chosen = Filter(self.season, unit=unit or None)
        player = player_data(self.book, self.book.people[account], chosen, private=False, most=_HANDS_IN_A_LIST)
        standing = next((row for row in (self.standings or {}).get("players", ()) if row["account"] == account), None)
        page = render("site_player.html", site=self, player=player, standing=standing, units=self._units[account])
        return f"player-{_code(account, unit)}.html", page


def _night_file(day: date | None) -> str:
    return f"night-{day or 'undated'}.html"


def site_zip(book: Book, season: str | None, *, with_money: bool = False) -> bytes:
    """Unpacked, it is a folder that `write_site` can bring up to date."""
    packed = io.BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
        for name, text in Site(book, season, with_money=with_money).files():
            archive.writestr(name, text.encode(errors="replace"))
        archive.writestr(MANIFEST, "\n".join(sorted(archive.namelist())))
    return packed.getvalue()


def write_site(site: Site, folder: Path, progress: Progress = lambda done, total: None) -> None:
    """The folder is not touched until every file is ready."""
    try:
        earlier = _written_earlier(folder)
        with TemporaryDirectory() as draft:
            names = set()
            for name, text in site.files(progress):
                Path(draft, name).write_bytes(text.encode(errors="replace"))
                names.add(name)
            if clash := min((name for name in names - earlier if (folder / name).exists()), default=None):
                raise FloorcallError(
                    f"{folder / clash}: the site needs this name, but did not write this file. Move it."
                )
            folder.mkdir(parents=True, exist_ok=True)
            (folder / MANIFEST).write_text("\n".join(sorted(names | earlier)))  # true even if the copying is cut short
            for name in names | earlier:
                (folder / name).unlink(missing_ok=True)
                if name in names:
                    shutil.move(Path(draft, name), folder / name)
            (folder / MANIFEST).write_text("\n".join(sorted(names)))
    except OSError as error:
        raise FloorcallError(f"{folder}: the site could not be written: {error.strerror}") from None


def _written_earlier(folder: Path) -> set[str]:
    if (folder / MANIFEST).is_file():
        return set(filter(_OWN_NAME.fullmatch, (folder / MANIFEST).read_text("utf-8", "replace").splitlines()))
    if folder.exists() and any(folder.iterdir()):
        raise FloorcallError(
            f"{folder}: this folder holds other files, and was left untouched. Name a new or empty one."
        )
    return set()

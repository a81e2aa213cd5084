"""What the standings and balances would lose, to be said before a file or a part of a season is removed."""

from collections.abc import Collection, Sequence
from datetime import date
from typing import NamedTuple

from auditor.league.games import LeagueGame
from auditor.league.league import League
from auditor.league.results.model import Result
from auditor.league.season.balances import is_for_money
from auditor.store.games import local
from auditor.store.sources import stored_files
from auditor.views.wording import count
from parser.money import format_number

_GAMES_IN_FULL = 8
_PLAYERS_NAMED = 6


class ListedFile(NamedTuple):
    source: str
    name: str
    added: date
    is_log: bool
    nights: list[date]


def _games_by_source(league: League) -> dict[str, list[LeagueGame]]:
    holder = {logged: game for game in league.games.values() for logged in game.logged_keys}
    games = {file["source"]: [holder[key] for key in file["games"]] for file in stored_files(league.database)}
    for game in league.games.values():
        for stated in game.stated:
            games[stated.source].append(game)
    return games


def listed_files(league: League) -> list[ListedFile]:
    """The latest first."""
    games = _games_by_source(league)
    return [
        ListedFile(
            source=file["source"],
            name=file["name"],
            added=local(file["imported_at"], league.zone).date(),
            is_log=bool(file["games"]),
            nights=sorted({game.day for game in games[file["source"]] if game.day}),
        )
        for file in reversed(stored_files(league.database))
    ]


def without_files(league: League, sources: Collection[str]) -> list[str]:
    """A sentence for each game that these files are part of."""
    logs = {file["source"] for file in stored_files(league.database) if file["games"]}
    touched: set[str] = set()
    lasting: set[str] = set()
    for source, games in _games_by_source(league).items():
        for game in games:
            if source in sources:
                touched.add(game.key)
            elif source in logs or not game.logged_games:
                lasting.add(game.key)
    lines = games_leaving(league.results(touched - lasting, check=False))
    for result in league.results(touched & lasting, check=False):
        stands = " Its posted result stands until you accept a correction." if result.posted_at else ""
        lines.append(f"{result.label} stays, and is checked again from its other files.{stands}")
    return lines or ["No game leaves the standings."]


def outside_dates(league: League, season: str, starts: date, ends: date) -> list[str]:
    """A sentence for each game of the season that these dates leave out."""
    games = (league.games[key] for key in league.in_season(season))
    dropped = [game.key for game in games if game.season and game.day and not starts <= game.day <= ends]
    return games_leaving(league.results(dropped, check=False))


def games_leaving(results: Sequence[Result]) -> list[str]:
    lines = [_leaves(result) for result in results[:_GAMES_IN_FULL]]
    if rest := results[_GAMES_IN_FULL:]:
        posted = sum(bool(result.posted_at) for result in rest)
        lines.append(f"So {'do' if rest[1:] else 'does'} {count(len(rest), 'more game')}, {posted} of them posted.")
    return lines


def _leaves(result: Result) -> str:
    game = f"{result.label}, which is posted," if result.posted_at else result.label
    scorers = [player for player in result.players if player.points]
    if not result.season:
        return f"{game} is removed. It is in no season."
    line = f"{game} leaves the standings"
    if scorers:
        named = [f"{each.person.name} {format_number(each.points)}" for each in scorers[:_PLAYERS_NAMED] if each.points]
        others = scorers[_PLAYERS_NAMED:]
        line += f" with its points: {', '.join(named)}" + (f" and those of {len(others)} more" if others else "")
    if is_for_money(result):
        return f"{line}. Its money leaves the balances, but payments that you have recorded stay."
    return f"{line}."

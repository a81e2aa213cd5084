"""Gives the games of one night titles that tell them apart."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date, tzinfo

from auditor.league.games import LeagueGame
from auditor.store.games import clock, local


def tell_apart(games: Sequence[LeagueGame], zone: tzinfo | None) -> None:
    """By when they began, or else by their order. A title that the organiser gave is kept."""
    for alike in _alike(games):
        for game in alike:
            if game.logged_games and game.started_at:
                game.default_title += f" at {clock(local(game.started_at, zone), game.day)}"
    for alike in _alike(games):
        for number, game in enumerate(alike, 1):
            game.default_title += f" ({number})"


def _alike(games: Sequence[LeagueGame]) -> list[list[LeagueGame]]:
    by_title: dict[tuple[date | None, str], list[LeagueGame]] = defaultdict(list)
    for game in games:
        by_title[game.day, game.title].append(game)
    return [alike for alike in by_title.values() if len(alike) > 1]

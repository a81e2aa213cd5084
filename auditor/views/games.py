"""The stored games, called as their results are."""

from auditor.league.league import League
from auditor.store.database import Row
from auditor.store.games import list_games, local


def logged_games(league: League) -> list[Row]:
    """Oldest first, with a row for each room of a game that was declared to have several."""
    dossiers = {game["game"]: dossier for dossier in league.games.values() for game in dossier.logged_games}
    games = list_games(league.database)
    for game in games:
        dossier, started_at = dossiers[game["game"]], game["started_at"]
        game.update(
            day=dossier.day, title=dossier.title, label=dossier.label, kind=dossier.kind,
            start=f"{local(started_at, league.zone):%H:%M}" if started_at else "",
        )  # fmt: skip
    return games

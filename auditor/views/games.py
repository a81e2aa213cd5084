"""The logged games, called as their results are."""

from dataclasses import dataclass
from datetime import date, datetime

from auditor.checks.findings import State
from auditor.league.league import League
from auditor.store.games import list_games, local


@dataclass(frozen=True, kw_only=True)
class GameView:
    game: str
    label: str
    day: date | None
    title: str
    site: str
    kind: str
    unit: str
    started_at: datetime | None  # UTC
    start: str  # by the organiser's clock
    profile: str
    hands: int
    clean: int
    violating: int
    unverified: int
    verdict: State  # of its hands alone
    warnings: int
    files: list[str]


def game_views(league: League) -> list[GameView]:
    """Oldest first, with one for each room of a game that was declared to have several."""
    part_of = {row["game"]: game for game in league.games.values() for row in game.logged_games}
    views = []
    for row in list_games(league.database):
        game = part_of[row["game"]]
        views.append(
            GameView(
                game=row["game"],
                label=game.label,
                day=game.day,
                title=game.title,
                site=row["site"],
                kind=game.kind,
                unit=row["unit"],
                started_at=row["started_at"],
                start=f"{local(row['started_at'], league.zone):%H:%M}" if row["started_at"] else "",
                profile=row["profile"],
                hands=row["hands"],
                clean=row["clean"],
                violating=row["violating"],
                unverified=row["unverified"],
                verdict=row["verdict"],
                warnings=row["warnings"],
                files=row["files"],
            )
        )
    return views

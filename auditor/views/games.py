"""The logged games, called as their results are."""

from dataclasses import dataclass
from datetime import date, datetime

from auditor.league.league import League
from auditor.store.database import Row
from auditor.store.games import list_games, local
from auditor.verdict import Verdict
from auditor.views.verdict import Verdicts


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
    verdict: Verdict  # of the whole game, if this is one of its rooms
    warnings: int
    files: list[str]


def _start(league: League, row: Row) -> str:
    """With its own day, since a game that starts after midnight belongs to the night before."""
    return f"{local(row['started_at'], league.zone):%a %d %b %H:%M}" if row["started_at"] else ""


def game_names(league: League) -> dict[str, str]:
    """What to call each logged game in a list to choose from, the latest first."""
    label = {logged: game.label for game in league.games.values() for logged in game.logged_keys}
    return {key: f"{label[key]} {_start(league, row)}" for key, row in reversed(league.logged_games.items())}


def game_views(league: League) -> list[GameView]:
    """Oldest first, with one for each room of a game that was declared to have several."""
    part_of = {row["game"]: game for game in league.games.values() for row in game.logged_games}
    verdicts = Verdicts(league, league.games, league.checked_results(part_of))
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
                start=_start(league, row),
                profile=row["profile"],
                hands=row["hands"],
                clean=row["clean"],
                violating=row["violating"],
                unverified=row["unverified"],
                verdict=verdicts.of([game.key]),
                warnings=row["warnings"],
                files=row["files"],
            )
        )
    return views

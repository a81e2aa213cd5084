"""The stored games, and what happened around their hands."""

from dataclasses import fields
from pathlib import Path
from typing import Any

from auditor.cli.options import Db, LatestGame, TableFormat, TextJsonOrCsv
from auditor.cli.output import say, say_rows


def nothing_yet(db: Path | None) -> str:
    """Names the database, since a misspelt one reads as an empty one."""
    from auditor.store.database import database_path

    return f"Nothing has been audited into {database_path(db)} yet. Start with `floorcall audit LOG`."


def games(format: TableFormat = TextJsonOrCsv.text, db: Db = None) -> None:
    """List the audited games, with their verdicts."""
    from auditor.league.opening import open_league
    from auditor.views.games import GameView, game_views

    with open_league(db) as league:
        rows = [vars(view) for view in game_views(league)]
    if format == "text":
        headings = {
            "game": "Key",
            "label": "Game",
            "start": "Start",
            "profile": "Rules",
            "hands": "Hands",
            "verdict": "Verdict",
            "warnings": "Warnings",
            "files": "Files",
        }
    else:
        headings = {field.name: "" for field in fields(GameView) if field.name != "start"}
    say_rows(format, "games", headings, rows, nothing_yet(db))


def timeline(game: LatestGame = None, format: TableFormat = TextJsonOrCsv.text, db: Db = None) -> None:
    """Show what changed a game from outside its hands.

    That is buy-ins, the host's changes, blinds and spectator mode.
    """
    from dataclasses import asdict

    from auditor.errors import FloorcallError
    from auditor.league.opening import open_league
    from auditor.store.games import local
    from auditor.views.timeline import timeline as moments_of

    with open_league(db) as league:
        if not league.games:
            raise FloorcallError(nothing_yet(db))
        (result,) = league.results([league.find_one(game)], check=False)
        rows: list[dict[str, Any]] = [
            asdict(moment) | {"game": log, "happened_at": moment.time}
            for log in result.logged_keys
            for moment in moments_of(league.database, log)
        ]
    files = sorted({row["file"] for row in rows})
    if format == "text":
        say(f"{result.label} ({', '.join(files or [result.game])})\n", "blue")
        rows = [row | {"happened_at": row["time"] and f"{local(row['time'], league.zone):%H:%M}"} for row in rows]
    headings = {
        "game": "",
        "happened_at": "Time",
        "hand": "Hand",
        "file": "File" if len(files) > 1 else "",
        "line": "Line",
        "kind": "",
        "player": "",
        "owner": "",
        "text": "What happened",
    }
    say_rows(format, "timeline", headings, rows, "The log shows nothing outside its hands.")

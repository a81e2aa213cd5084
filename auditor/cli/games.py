"""The stored games, and what happened around their hands."""

from dataclasses import fields
from pathlib import Path
from typing import Annotated, Any

import typer

from auditor.cli.options import Db, LatestGame, TableFormat, TextJsonOrCsv
from auditor.cli.output import complain, say, say_rows


def nothing_yet(db: Path | None) -> str:
    """Names the database, since a misspelt one reads as an empty one."""
    from auditor.store.database import database_path

    return f"Nothing has been audited into {database_path(db)} yet. Start with `floorcall audit LOG`."


def games(format: TableFormat = TextJsonOrCsv.text, db: Db = None) -> None:
    """List the audited games, with their verdicts."""
    from auditor.league.opening import open_league
    from auditor.views.games import GameView, game_views

    with open_league(db) as league:
        views = game_views(league)
    if format == "text":
        rows = [vars(view) | {"verdict": view.verdict.headline} for view in views]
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
        rows = [
            vars(view) | view.verdict.as_json() | {"verdict": view.verdict.state, "game_verdict": view.verdict.name}
            for view in views
        ]
        keys = [field.name for field in fields(GameView) if field.name != "start"]
        headings = dict.fromkeys([*keys, "game_verdict", *(["reasons"] if format == "json" else [])], "")
    say_rows(format, "games", headings, rows, nothing_yet(db))
    if format == "text" and any(view.verdict.reasons for view in views):
        complain("\n`floorcall results GAME` says why a game is not clean.")


def ignore(
    file: Annotated[str, typer.Argument(metavar="FILE", help="Its name, as the verdict gives it.")], db: Db = None
) -> None:
    """Say that a file which was not read holds no missing hands, so that it stops counting against its night."""
    from auditor.league.left_out import ignore_file
    from auditor.league.opening import change_league

    with change_league(db) as league:
        ignore_file(league, file)
    say(f"{file} no longer counts against its night.")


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
            asdict(moment) | {"happened_at": moment.time} for moment in moments_of(league.database, *result.logged_keys)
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

from pathlib import Path
from typing import Annotated

import typer

from auditor.cli.options import GAME_HELP, Db, TableFormat, TextJsonOrCsv
from auditor.cli.output import say, say_rows


def nothing_yet(db: Path | None) -> str:
    """Names the database, since a misspelt one reads as an empty one."""
    from auditor.store.database import database_path

    return f"Nothing has been audited into {database_path(db)} yet. Start with `floorcall audit LOG`."


def games(format: TableFormat = TextJsonOrCsv.text, db: Db = None) -> None:
    """List the audited games, with their verdicts."""
    from auditor.store.database import database_path, reading
    from auditor.store.games import list_games

    with reading(database_path(db)) as database:
        rows = list_games(database)
    headings = {
        "game": "Key", "label": "Game", "site": "", "kind": "", "unit": "", "started_at": "", "profile": "Rules",
        "hands": "Hands", "clean": "", "violating": "", "unverified": "", "verdict": "Verdict", "warnings": "Warnings",
        "files": "Files",
    }  # fmt: skip
    say_rows(format, "games", headings, rows, nothing_yet(db))


def timeline(
    game: Annotated[str | None, typer.Argument(help=f"{GAME_HELP} Default: the latest.")] = None,
    format: TableFormat = TextJsonOrCsv.text,
    db: Db = None,
) -> None:
    """Show what changed a game from outside the hands: buy-ins, the host's changes, blinds, spectator mode."""
    from auditor.errors import FloorcallError
    from auditor.publish.timeline import timeline as moments_of
    from auditor.store.database import database_path, reading
    from auditor.store.games import find_game, list_games, local

    with reading(database_path(db)) as database:
        found = [find_game(database, game)] if game else list_games(database)
        if not found:
            raise FloorcallError(nothing_yet(db))
        chosen = found[-1]
        rows = [moment._asdict() | {"game": chosen["game"]} for moment in moments_of(database, chosen["game"])]
    files = sorted({row["file"] for row in rows})
    if format == "text":
        say(f"{chosen['label']} ({', '.join(files or chosen['files'])})\n", "blue")
        rows = [row | {"time": row["time"] and f"{local(row['time']):%H:%M}"} for row in rows]
    headings = {
        "game": "", "time": "Time", "hand": "Hand", "file": "File" if len(files) > 1 else "", "line": "Line",
        "kind": "", "player": "", "owner": "", "text": "What happened",
    }  # fmt: skip
    say_rows(format, "timeline", headings, rows, "The log shows nothing outside its hands.")

from typing import Annotated

import typer

from auditor.cli.options import GAME_HELP, Db, TableFormat, TextJsonOrCsv
from auditor.cli.output import say_rows

NOTHING_YET = "Nothing has been audited yet. Start with `floorcall audit LOG`, or try `floorcall demo`."


def games(format: TableFormat = TextJsonOrCsv.text, db: Db = None) -> None:
    """List the audited games, with their verdicts."""
    from auditor.store.database import database_path, reading
    from auditor.store.games import list_games

    keys = (
        "game",
        "label",
        "site",
        "kind",
        "unit",
        "started_at",
        "profile",
        "verdict",
        "hands",
        "clean",
        "violating",
        "unverified",
    )
    with reading(database_path(db)) as database:
        rows = [{key: game[key] for key in keys} | {"files": ", ".join(game["files"])} for game in list_games(database)]
    headings = {
        "game": "Key",
        "label": "Game",
        "profile": "Rules",
        "hands": "Hands",
        "verdict": "Verdict",
        "files": "Files",
    }
    say_rows(format, "games", headings, rows, NOTHING_YET)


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
            raise FloorcallError(NOTHING_YET)
        rows = [moment._asdict() for moment in moments_of(database, found[-1]["game"])]
    for row in rows:
        del row["ordinal"]
        if format == "text" and row["time"]:
            row["time"] = f"{local(row['time']):%H:%M}"
    headings = {"time": "Time", "hand": "Hand", "line": "Line", "text": "What happened"}
    say_rows(format, "timeline", headings, rows, "The log shows nothing outside its hands.")

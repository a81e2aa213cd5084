from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from auditor.cli.options import GAME_HELP, Db
from auditor.cli.output import complain
from auditor.errors import FloorcallError


class ExportFormat(StrEnum):
    pokerstars = "pokerstars"
    ohh = "ohh"
    phh = "phh"
    csv = "csv"
    parquet = "parquet"


def export(
    format: Annotated[ExportFormat, typer.Option("--format", help="Hands in one of the first three, or tables.")],
    game: Annotated[str | None, typer.Argument(metavar="GAME", help=f"{GAME_HELP} Default: all.")] = None,
    out: Annotated[
        Path | None,
        typer.Option(metavar="PATH", help="A file for hands (default: print them), or a folder for tables."),
    ] = None,
    anonymous: Annotated[bool, typer.Option("--anonymous", help="Replace names, and drop cards never shown.")] = False,
    db: Db = None,
) -> None:
    """Write hands for a tracker, or tables for a spreadsheet."""
    import sys

    from auditor.atomic import atomic_write
    from auditor.cli.games import nothing_yet
    from auditor.export.archive import account_of
    from auditor.export.hands import WRITERS, HandExport
    from auditor.export.tables import export_tables
    from auditor.league.opening import open_league

    if out and out.exists() and (format in WRITERS or not out.is_dir()):
        raise FloorcallError("this exists already. Nothing was written.", file=out)
    with open_league(db) as league:
        keys = league.find(game) if game else league.games
        games = [row["game"] for key in keys for row in league.games[key].logged_games]
        if not games:
            raise FloorcallError("That game has no hands." if game else nothing_yet(db))
        hands = HandExport(league, format, anonymous=anonymous)
        try:
            if format not in WRITERS:
                paths = export_tables(league, games, out or Path("floorcall-tables"), format, anonymous=anonymous)
                complain(f"Wrote {', '.join(path.name for path in paths)} in {paths[0].parent}.")
                return
            if out:
                with atomic_write(out) as draft, draft.open("w", encoding="utf-8") as file:
                    file.writelines(hands.texts(games))
            else:
                sys.stdout.writelines(hands.texts(games))
        except OSError as error:
            raise FloorcallError(f"the export could not be written: {error.strerror}", file=out) from None
    for sentence in account_of(hands):
        complain(sentence)
    raise typer.Exit(0 if hands.written else 2)

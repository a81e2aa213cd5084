"""Options that several commands share."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer


class TextOrJson(StrEnum):
    text = "text"
    json = "json"


class TextJsonOrCsv(StrEnum):
    text = "text"
    json = "json"
    csv = "csv"


Db = Annotated[
    Path | None, typer.Option("--db", metavar="FILE", help="The database. Default: FLOORCALL_DB, or your data folder.")
]
Format = Annotated[TextOrJson, typer.Option("--format", help="How to print the result.")]
TableFormat = Annotated[TextJsonOrCsv, typer.Option("--format", help="How to print the result.")]
RulesOption = Annotated[
    str | None,
    typer.Option("--rules", metavar="NAME|FILE", help="A profile or your own file. Default: each site's own."),
]
GAME_HELP = "A game's key, title, file name, tournament number or night (2026-03-14)."
GameOption = Annotated[str | None, typer.Option("--game", metavar="GAME", help=GAME_HELP)]
LatestGame = Annotated[str | None, typer.Argument(metavar="GAME", help=f"{GAME_HELP} Default: the latest.")]
SeasonName = Annotated[str | None, typer.Option("--season", metavar="NAME", help="Default: that of the latest game.")]
Zone = Annotated[
    str | None,
    typer.Option("--time-zone", metavar="ZONE", help="Such as Europe/Paris. Default: the league's or yours."),
]
Everything = Annotated[bool, typer.Option("--all", help="Show every finding in full, notes and repeats too.")]
Author = Annotated[str, typer.Option(metavar="NAME", help="Who decides. Default: the league file's organiser.")]
Accept = Annotated[bool, typer.Option("--accept", help="Go ahead even if this corrects a posted result.")]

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
GAME_HELP = "A game's key, file name, tournament number or day (2026-03-14)."

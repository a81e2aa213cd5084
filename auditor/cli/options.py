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
Zone = Annotated[str | None, typer.Option(metavar="ZONE", help="Such as Europe/Paris. Default: this computer's.")]


def amount(text: str) -> int:
    """As people type one: 25, -2.50, $1,000."""
    from parser.money import read_amount

    try:
        return read_amount(text.strip().removeprefix("-")) * (-1 if text.strip().startswith("-") else 1)
    except ValueError as error:
        raise typer.BadParameter(str(error)) from None


Accept = Annotated[bool, typer.Option("--accept", help="Go ahead even if this corrects a posted result.")]

"""Answering the question about a cash game's unexplained chips."""

from typing import Annotated

import typer

from auditor.cli.options import GAME_HELP, Accept, Db
from auditor.cli.results import say_result
from auditor.errors import FloorcallError


def chips(
    game: Annotated[str, typer.Argument(metavar="GAME", help=GAME_HELP)],
    added: Annotated[
        list[str] | None, typer.Option(metavar="NAME=AMOUNT", help="Chips that a player bought. Can be repeated.")
    ] = None,
    took_off: Annotated[
        list[str] | None, typer.Option(metavar="NAME=AMOUNT", help="Chips that a player took off, or left with.")
    ] = None,
    accept: Accept = False,
    db: Db = None,
) -> None:
    """Say who added chips or took them off, where the log does not show it."""
    from auditor.league.actions.chips import state_added
    from auditor.league.opening import change_league, open_league
    from auditor.league.user_input import read_money

    amounts: dict[str, int] = {}
    for sign, pairs in ((1, added), (-1, took_off)):
        for pair in pairs or ():
            name, _, amount = (part.strip() for part in pair.rpartition("="))
            if not name:
                raise FloorcallError(f'Write each amount as NAME=AMOUNT, not "{pair}".')
            amounts[name] = amounts.get(name, 0) + sign * read_money(amount, name)
    if not amounts:
        raise FloorcallError("Give --added or --took-off.", advice="floorcall questions shows what is in doubt.")
    with change_league(db, accept=accept) as league:
        result = state_added(league, league.find_one(game), amounts)
    with open_league(db) as league:
        say_result(league, league.result(result.game))

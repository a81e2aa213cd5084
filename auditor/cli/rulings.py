"""Disputes, and the organiser's decisions on them."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

import typer

from auditor.cli.options import GAME_HELP, Accept, Db, TableFormat, TextJsonOrCsv, amount
from auditor.cli.output import say_rows
from auditor.cli.results import say_result
from auditor.errors import FloorcallError

Hand = Annotated[
    str | None, typer.Argument(help="The site's number for the hand, or its key. Leave out for the game as a whole.")
]
Game = Annotated[str | None, typer.Option(help=GAME_HELP)]
Note = Annotated[str, typer.Option(help="Why.")]
Author = Annotated[str, typer.Option(help="Who decides. Default: your user name on this computer.")]


def _record(
    db: Path | None, hand: str | None, game: str | None, decision: str, accept: bool = False, **fields: Any
) -> None:
    from auditor.league import organising
    from auditor.league.opening import change_book, open_book

    if not (hand or game):
        raise FloorcallError("Name a hand, or a game with --game.")
    with change_book(db, accept=accept, why=fields["note"], author=fields["author"]) as book:
        key = book.find_hand(hand, game)["hand"] if hand else book.find_one(game)
        result = organising.rule(book, key, decision, **fields)
    with open_book(db) as book:
        say_result(book, book.result(result.game))


def dispute(note: Note, hand: Hand = None, game: Game = None, author: Author = "", db: Db = None) -> None:
    """Open a dispute on a hand."""
    _record(db, hand, game, "disputed", note=note, author=author)


def _deciding(decision: str, summary: str) -> Callable[..., None]:
    def decide(
        note: Note,
        hand: Hand = None,
        game: Game = None,
        code: Annotated[str, typer.Option(help="Which finding, if the hand has several.")] = "",
        player: Annotated[str, typer.Option(help="Who gets the adjustment.")] = "",
        payer: Annotated[
            str, typer.Option("--from", help="Who pays the chips or money. Default: all the others.")
        ] = "",
        chips: Annotated[str, typer.Option(metavar="AMOUNT")] = "0",
        money: Annotated[str, typer.Option(metavar="AMOUNT")] = "0",
        points: Annotated[str, typer.Option(metavar="AMOUNT", help="Negative for a penalty.")] = "0",
        place: Annotated[int | None, typer.Option(help="The player's new place. The others close up.")] = None,
        withdraws: Annotated[
            int | None, typer.Option(metavar="NUMBER", help="An earlier ruling that this replaces.")
        ] = None,
        author: Author = "",
        accept: Accept = False,
        db: Db = None,
    ) -> None:
        from parser.money import exact

        _record(
            db, hand, game, decision, accept, note=note, author=author, code=code, player=player, payer=payer,
            chips=amount(chips), money=amount(money), points=exact(amount(points)), place=place, withdraws=withdraws,
        )  # fmt: skip

    decide.__name__, decide.__doc__ = summary.split()[0].lower(), summary
    return decide


uphold = _deciding("upheld", "Uphold a finding or a dispute, with any adjustment of chips, money, points or place.")
dismiss = _deciding("dismissed", "Dismiss a finding or a dispute.")


def rulings(format: TableFormat = TextJsonOrCsv.text, db: Db = None) -> None:
    """List every dispute and ruling. They are never changed or removed; a later one can withdraw an earlier."""
    from auditor.league.opening import open_book
    from auditor.publish.rulings import RULING_KEYS, disputes_and_rulings

    with open_book(db) as book:
        rows = disputes_and_rulings(book)[::-1]
    headings = dict.fromkeys(("label", *RULING_KEYS, "open"), "") | {"label": "Game", "text": "Ruling"}
    say_rows(format, "rulings", headings, rows, "There are no rulings.")

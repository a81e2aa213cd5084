"""Disputes, and the organiser's decisions on them."""

import shlex
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from auditor.cli.options import Accept, Author, Db, GameOption, TableFormat, TextJsonOrCsv
from auditor.cli.output import COLOURS, say, say_rows
from auditor.cli.results import say_result
from auditor.errors import FloorcallError

if TYPE_CHECKING:
    from auditor.league.journal import Ruling
    from auditor.league.league import League
    from auditor.league.results.model import Result

Hand = Annotated[
    str | None, typer.Argument(metavar="HAND", help="The site's number for it, or its key. Leave out for a whole game.")
]
Note = Annotated[str, typer.Option(metavar="TEXT", help="Why.")]
Code = Annotated[str, typer.Option("--code", metavar="CODE", help="Which finding, if the hand has several.")]
Withdraws = Annotated[int | None, typer.Option(metavar="NUMBER", help="An earlier ruling that this replaces.")]


def _rule(
    db: Path | None, hand: str | None, game: str | None, decision: str, accept: bool = False, **fields: Any
) -> None:
    from auditor.league import actions
    from auditor.league.opening import change_league, open_league

    if not (hand or game):
        raise FloorcallError("Name a hand, or a game with --game.")
    with change_league(db, accept=accept, why=fields["note"], author=fields["author"]) as league:
        key = league.find_hand(hand, game)["hand"] if hand else league.find_one(game)
        result = actions.rule(league, key, decision, **fields)
    with open_league(db) as league:
        result = league.result(result.game)
        say_result(league, result)
        ruling = max(result.rulings, key=lambda each: each.number)
        if decision == "upheld" and not ruling.adjusts:
            _say_nothing_moved(league, result, ruling)


def _say_nothing_moved(league: "League", result: "Result", ruling: "Ruling") -> None:
    """With the command that pays each debt of the finding."""
    from auditor.views.ruling_options import ruling_options
    from parser.money import exact

    say(f"Ruling {ruling.number} is on record, but moves no chips, money or points.", COLOURS["warning"])
    options = ruling_options(league, league.find_hand(ruling.hand), result) if ruling.code and result.audited else []
    debts = [option for option in options if option.code == ruling.code and option.chips]
    for debt in debts:
        command = ["floorcall", "uphold", ruling.hand, "--code", debt.code, "--player", debt.payee]
        command += ["--from", debt.payer, "--chips", str(exact(debt.chips)), "--note", ruling.note]
        say(f"{debt.label}. To put that right, run:\n  {shlex.join(command)}")
    if not debts:
        say("To change the result, uphold it again with --player, and --chips, --money, --points or --place.")


def dispute(note: Note, hand: Hand = None, game: GameOption = None, author: Author = "", db: Db = None) -> None:
    """Open a dispute on a hand."""
    _rule(db, hand, game, "disputed", note=note, author=author)


def uphold(
    note: Note,
    hand: Hand = None,
    game: GameOption = None,
    code: Code = "",
    player: Annotated[str, typer.Option(metavar="NAME", help="Who gets the adjustment.")] = "",
    payer: Annotated[str, typer.Option("--from", metavar="NAME", help="Who pays. Default: all the others.")] = "",
    chips: Annotated[str, typer.Option(metavar="AMOUNT", help="In a tournament they are only put on record.")] = "",
    money: Annotated[str, typer.Option(metavar="AMOUNT", help="In the currency of the payments.")] = "",
    points: Annotated[str, typer.Option(metavar="AMOUNT", help="Negative for a penalty.")] = "",
    place: Annotated[int | None, typer.Option(metavar="NUMBER", help="Their new place. The others close up.")] = None,
    withdraws: Withdraws = None,
    author: Author = "",
    accept: Accept = False,
    db: Db = None,
) -> None:
    """Uphold a finding or a dispute, and put the result right. Only an adjustment that is given here is made."""
    from auditor.league.user_input import read_adjustment

    _rule(
        db,
        hand,
        game,
        "upheld",
        accept,
        note=note,
        author=author,
        code=code,
        player=player,
        payer=payer,
        place=place,
        withdraws=withdraws,
        **read_adjustment(chips, money, points),
    )


def dismiss(
    note: Note,
    hand: Hand = None,
    game: GameOption = None,
    code: Code = "",
    player: Annotated[str, typer.Option(metavar="NAME", help="Whose finding, if several share a code.")] = "",
    withdraws: Withdraws = None,
    author: Author = "",
    accept: Accept = False,
    db: Db = None,
) -> None:
    """Dismiss a finding or a dispute."""
    _rule(db, hand, game, "dismissed", accept, note=note, author=author, code=code, player=player, withdraws=withdraws)


def rulings(format: TableFormat = TextJsonOrCsv.text, db: Db = None) -> None:
    """List every dispute and ruling. They are never changed or removed; a later one can withdraw an earlier."""
    from auditor.league.opening import open_league
    from auditor.views.rulings import RULING_KEYS, disputes_and_rulings

    with open_league(db) as league:
        oldest_first = reversed(disputes_and_rulings(league))
    rows = [ruling.as_json() | {"label": ruling.game_label, "open": ruling.is_open} for ruling in oldest_first]
    headings = dict.fromkeys(("label", *RULING_KEYS, "open"), "") | {"label": "Game", "text": "Ruling"}
    say_rows(format, "rulings", headings, rows, "There are no rulings.")

"""Disputes, and the organiser's decisions on them."""

import shlex
from collections.abc import Callable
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
Dispute = Annotated[
    int | None, typer.Option(metavar="NUMBER", help="The dispute that this answers, or 0. Default: the only open one.")
]


def _rule(
    db: Path | None, hand: str | None, game: str | None, decision: str, accept: bool = False, **fields: Any
) -> None:
    from auditor.league.actions.ruling import find_ruling, rule

    if not (hand or game or fields.get("dispute")):
        raise FloorcallError("Name a hand, or a game with --game.")

    def act(league: "League") -> "Result":
        if hand:
            return rule(league, league.find_hand(hand, game)["hand"], decision, **fields)
        if not fields.get("dispute"):
            return rule(league, league.find_one(game), decision, whole_game=True, **fields)
        dispute = find_ruling(league, fields["dispute"])
        if game and dispute not in league.games[league.find_one(game)].rulings:
            raise FloorcallError(f"That game has no dispute {dispute.number}.")
        return rule(league, dispute.hand, decision, whole_game=dispute.whole_game, **fields)

    _record(db, act, accept, fields["note"], fields["author"])


def _record(db: Path | None, act: Callable[["League"], "Result"], accept: bool, note: str, author: str) -> None:
    from auditor.league.actions.ruling import AlreadyDoneError
    from auditor.league.opening import change_league, open_league

    try:
        with change_league(db, accept=accept, why=note, author=author) as league:
            result = act(league)
    except AlreadyDoneError as done:
        say(str(done))
        return
    with open_league(db) as league:
        result = league.result(result.game)
        say_result(league, result)
        if not (author or league.settings.organiser):
            say('To sign with your name, set organiser = "Your name" in the league file, or give --author.')
        _say_what_is_left(league, result, max(result.rulings, key=lambda each: each.number))


def _say_what_is_left(league: "League", result: "Result", ruling: "Ruling") -> None:
    from auditor.league.results.rulings import left_in_place, open_disputes, same_place
    from auditor.views.rulings import ruling_view

    for each in open_disputes(result.rulings):
        if same_place(each, ruling):
            say(f'Open: "{each.note}". To answer it, uphold or dismiss with --dispute {each.number}.')
    if ruling.decision == "dismissed":
        for each in left_in_place(ruling, result.rulings):
            effects = " ".join(ruling_view(league, result, each).effects)
            say(f"An earlier ruling still stands: {effects} To reverse it, run:", COLOURS["warning"])
            say(f"  {shlex.join(['floorcall', 'withdraw', str(each.number), '--note', ruling.note])}")
    elif ruling.decision == "upheld" and not ruling.adjusts:
        _say_nothing_moved(league, result, ruling)
    elif ruling.chips and result.kind == "tournament":
        say("Tournament chips are only put on record. To change the result, give --place, --money or --points.")


def _say_nothing_moved(league: "League", result: "Result", ruling: "Ruling") -> None:
    """With the command that pays the finding's debts."""
    from auditor.league.actions.ruling import unpaid_debts
    from auditor.league.results.rulings import left_in_place
    from parser.money import format_money

    say("The ruling is on record, but moves no chips, money or points.", COLOURS["warning"])
    debts = unpaid_debts(league, result, ruling)
    for debt in debts:
        payer, payee = league.people[debt.payer].name, league.people[debt.account].name
        say(f"{payer} owes {payee} {format_money(debt.chips, result.unit)} in chips.")
    if debts:
        command = ["floorcall", "uphold", ruling.hand, "--code", ruling.code, "--pay", "--note", ruling.note]
        say(f"To put that right, run:\n  {shlex.join(command)}")
    elif any(each.transfers for each in left_in_place(ruling, result.rulings)):
        say("An earlier ruling there has paid already, and a debt is paid once.")
    else:
        say("To change the result, uphold it again with --player, and --chips, --money, --points or --place.")


def dispute(note: Note, hand: Hand = None, game: GameOption = None, author: Author = "", db: Db = None) -> None:
    """Open a dispute on a hand or a game."""
    _rule(db, hand, game, "disputed", note=note, author=author)


def uphold(
    note: Note,
    hand: Hand = None,
    game: GameOption = None,
    code: Code = "",
    dispute: Dispute = None,
    pay: Annotated[bool, typer.Option("--pay", help="Pay what the finding says is owed.")] = False,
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
    """Uphold a finding or a dispute, or rule on a game. The result changes only with --pay or an adjustment."""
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
        dispute=dispute,
        pay=pay,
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
    dispute: Dispute = None,
    player: Annotated[str, typer.Option(metavar="NAME", help="Whose finding, if several share a code.")] = "",
    withdraws: Withdraws = None,
    author: Author = "",
    accept: Accept = False,
    db: Db = None,
) -> None:
    """Dismiss a finding or a dispute."""
    _rule(
        db,
        hand,
        game,
        "dismissed",
        accept,
        note=note,
        author=author,
        code=code,
        dispute=dispute,
        player=player,
        withdraws=withdraws,
    )


def withdraw(
    number: Annotated[int, typer.Argument(metavar="NUMBER", help="As `floorcall rulings` lists it.")],
    note: Note,
    author: Author = "",
    accept: Accept = False,
    db: Db = None,
) -> None:
    """Withdraw a ruling or a dispute, and reverse all that it did."""
    from auditor.league.actions import ruling

    _record(db, lambda league: ruling.withdraw(league, number, note=note, author=author), accept, note, author)


def rulings(format: TableFormat = TextJsonOrCsv.text, db: Db = None) -> None:
    """List every dispute and ruling. They are never changed or removed; a later one can withdraw an earlier."""
    from auditor.league.opening import open_league
    from auditor.views.rulings import RULING_KEYS, disputes_and_rulings

    with open_league(db) as league:
        oldest_first = reversed(disputes_and_rulings(league))
    rows = [ruling.as_json() | {"label": ruling.game_label, "text": ruling.numbered_text} for ruling in oldest_first]
    headings = dict.fromkeys(("label", *RULING_KEYS), "") | {"label": "Game", "text": "Dispute or ruling"}
    if format == "csv":  # a cell holds no list
        del headings["closes"], headings["more_debts"]
    say_rows(format, "rulings", headings, rows, "There are no rulings.")

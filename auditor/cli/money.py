"""The commands for what is owed and what has been paid."""

from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

import typer

from auditor.cli.options import Accept, Db, GameOption, LatestGame, SeasonName, TableFormat, TextJsonOrCsv
from auditor.cli.output import say, say_rows, say_table

if TYPE_CHECKING:
    from auditor.league.journal import Paid
    from auditor.league.league import League
    from auditor.views.season import BalanceSheet

Why = Annotated[str, typer.Option("--note", metavar="TEXT", help="Such as how it was paid.")]
Again = Annotated[bool, typer.Option("--again", help="Record it even though it looks like a repeat.")]
_PAYMENT_HEADINGS = {
    "number": "No.",
    "day": "Recorded",
    "from": "From",
    "to": "To",
    "amount": "Amount",
    "currency": "In",
    "game": "For",
    "state": "State",
    "note": "Note",
}


def balances(
    season: SeasonName = None,
    player: Annotated[str | None, typer.Option(metavar="NAME", help="Show one player's statement.")] = None,
    format: TableFormat = TextJsonOrCsv.text,
    db: Db = None,
) -> None:
    """Show who owes what over a season, and how to settle it."""
    from auditor.export.serializing import to_csv, to_json
    from auditor.league.opening import open_league
    from auditor.views.payments import still_due
    from auditor.views.season import ACCEPT_BY_COMMAND, balance_sheets, balance_table, season_notes

    with open_league(db) as league:
        chosen = league.season(season)
        results = league.season_results(chosen)
        sheets = balance_sheets(league, chosen, results)
        account = league.people.find(player).key if player else None
        earlier = still_due(league, chosen, account)
        if player:
            sheets = [replace(each, players=[row for row in each.players if row.account == account]) for each in sheets]
    notes = [note.text(ACCEPT_BY_COMMAND) for note in season_notes(results)]
    if format == "json":
        say(to_json({"season": chosen.name, "currencies": sheets, "earlier": earlier, "notes": notes}))
    elif format == "csv":
        say(to_csv(*balance_table(sheets)))
        for note in notes:
            say(note, err=True)
    else:
        for sheet in sheets:
            _say_balances(chosen.name, sheet, as_statement=bool(player))
        if earlier:
            say("\nStill due from earlier seasons", "blue")
        for debt in earlier:
            say(f"  {debt.text}")
        for note in notes:
            say(f"\n{note}")
        if not sheets and not notes:
            say("\nNo game of this season has been played for money.")


def _say_balances(season: str, sheet: "BalanceSheet", *, as_statement: bool) -> None:
    from parser.money import format_money

    title = f"{season}, in {sheet.currency}" if sheet.currency else season
    say(f"{title}. A negative balance is owed.\n", "blue")
    rows = [
        {"player": row.player, "balance": format_money(row.balance), "mark": "provisional" if row.provisional else ""}
        for row in sheet.players
    ]
    say_table({"player": "Player", "balance": "Balance", "mark": ""}, rows, "  ", right=("balance",))
    say()
    if as_statement:
        lines = [line for statement in sheet.players for line in statement.rows()]
        say_table({"day": "Day", "what": "What", "amount": "Amount"}, lines, "  ", right=("amount",))
    else:
        for payment in sheet.payments:
            say(f"  {payment.text}")


def paid(
    payer: Annotated[str, typer.Argument(metavar="FROM", help='A player, or "fund".')],
    payee: Annotated[str, typer.Argument(metavar="TO", help='A player, or "fund".')],
    amount: Annotated[str | None, typer.Argument(metavar="AMOUNT", help="Default: what `balances` lists.")] = None,
    season: Annotated[
        str | None, typer.Option("--season", metavar="NAME", help="Default: the latest in which it is due.")
    ] = None,
    currency: Annotated[str | None, typer.Option(metavar="CODE", help="If the season has several.")] = None,
    note: Why = "",
    again: Again = False,
    db: Db = None,
) -> None:
    """Record that one player has paid another."""
    from auditor.league.opening import change_league
    from auditor.league.season.paying import mark_paid
    from auditor.league.user_input import read_money

    with change_league(db) as league:
        handed = None if amount is None else read_money(amount, "Amount")
        chosen = league.season(season) if season else None
        line = _recorded(league, mark_paid(league, chosen, payer, payee, handed, currency, note, again=again))
    say(line)


def _recorded(league: "League", entry: "Paid") -> str:
    from auditor.league.results.posting import party
    from parser.money import format_money

    payer, payee = (party(account, league.people).name for account in (entry.payer, entry.payee))
    amount = format_money(entry.amount, entry.currency)
    return (
        f"Recorded: {payer} paid {payee} {amount}. It counts in {entry.season}. "
        f"`floorcall payments --undo {entry.number}` takes it back."
    )


def settle(game: LatestGame = None, note: Why = "", again: Again = False, db: Db = None) -> None:
    """Record that everyone has paid what a night's list asks of them."""
    from auditor.league.opening import change_league
    from auditor.league.season.balances import is_for_money
    from auditor.league.season.paying import mark_settled

    lines = []
    with change_league(db) as league:
        found = league.results(league.find(game) if game else [league.find_one(None)], check=False)
        for result in list(filter(is_for_money, found)) or found:  # a night may also have a game for points alone
            entries = mark_settled(league.reopened(), result, note, again=again)
            lines += [_recorded(league, entry) for entry in entries]
            lines.append(f"{result.label} is settled." if entries else f"{result.label} was settled already.")
    say("\n".join(lines))


def payments(
    season: SeasonName = None,
    undo: Annotated[
        list[int] | None, typer.Option(metavar="NUMBER", help="Take back a payment. Can be repeated.")
    ] = None,
    format: TableFormat = TextJsonOrCsv.text,
    db: Db = None,
) -> None:
    """List the payments that have been recorded, or undo one."""
    from auditor.league.opening import change_league, open_league
    from auditor.league.season.paying import undo_payment
    from auditor.views.payments import payment_rows

    if undo:
        with change_league(db) as league:
            done = {number: undo_payment(league, number) for number in dict.fromkeys(undo)}
        for number, is_new in done.items():
            say(f"Payment {number} is undone." if is_new else f"Payment {number} was undone already.")
        return
    with open_league(db) as league:
        chosen = league.season(season)
        rows = payment_rows(league, chosen)
    say_rows(format, "payments", _PAYMENT_HEADINGS, rows, f"No payment has been recorded in {chosen.name}.")


def expense(
    player: Annotated[str, typer.Argument(metavar="PLAYER", help="Who paid for it.")],
    amount: Annotated[str, typer.Argument(metavar="AMOUNT", help="0 removes it.")],
    what: Annotated[str, typer.Option("--for", metavar="TEXT", help="Such as pizza.")] = "",
    among: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Once for each who shares it. Default: all who played.")
    ] = None,
    game: GameOption = None,
    accept: Accept = False,
    db: Db = None,
) -> None:
    """Share what one player bought for the night. The same player and --for again replaces it."""
    from auditor.cli.results import say_result
    from auditor.league.actions.expenses import share_expense
    from auditor.league.opening import change_league, open_league
    from auditor.league.user_input import read_money

    with change_league(db, accept=accept) as league:
        key = league.find_one(game)
        share_expense(league, key, player, read_money(amount, "Amount"), what, among or ())
    with open_league(db) as league:
        say_result(league, league.result(key))

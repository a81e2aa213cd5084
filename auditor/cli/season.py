"""The season's commands."""

from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

import typer

from auditor.cli.options import Accept, Author, Db, LatestGame, SeasonName, TableFormat, TextJsonOrCsv
from auditor.cli.output import say, say_rows, say_table

if TYPE_CHECKING:
    from auditor.views.season import BalanceSheet


def post(
    game: LatestGame = None,
    corrections: Annotated[
        bool, typer.Option("--corrections", help="Take every posted game that would now change.")
    ] = False,
    accept: Accept = False,
    note: Annotated[str, typer.Option(metavar="TEXT", help="Why, for a correction.")] = "",
    author: Author = "",
    db: Db = None,
) -> None:
    """Fix a night's results as announced. From then on they change only by a visible correction."""
    from auditor.league.opening import change_league, posted_results
    from auditor.league.season import actions

    with change_league(db) as league:
        if corrections:
            keys = [each.game for each in posted_results(league)]
        else:
            keys = league.find(game) if game else [league.find_one(None)]
        done = actions.post(league, keys, accept=accept, why=note, author=author)
    for result in done:
        verb = "Corrected" if result.pending else "Posted"
        caveat = "" if result.complete else ", which is incomplete"
        say(f"{verb} {result.label}{caveat}.")
        for line in result.pending:
            say(f"  {line}")
    if not done:
        say("What has been posted is up to date.")


def balances(
    season: SeasonName = None,
    player: Annotated[str | None, typer.Option(metavar="NAME", help="Show one player's statement.")] = None,
    format: TableFormat = TextJsonOrCsv.text,
    db: Db = None,
) -> None:
    """Show who owes what over a season, and how to settle it."""
    from auditor.export.serializing import to_csv, to_json
    from auditor.league.opening import open_league
    from auditor.views.season import ACCEPT_BY_COMMAND, balance_sheets, season_notes
    from parser.money import exact

    with open_league(db) as league:
        chosen = league.season(season)
        results = league.season_results(chosen)
        sheets = balance_sheets(league, chosen, results)
        if player:
            account = league.people.find(player).key
            sheets = [replace(each, players=[row for row in each.players if row.account == account]) for each in sheets]
    notes = [note.text(ACCEPT_BY_COMMAND) for note in season_notes(results)]
    if format == "json":
        say(to_json({"season": chosen.name, "currencies": sheets, "notes": notes}))
    elif format == "csv":
        rows = [
            {"player": row.player, "currency": sheet.currency, "balance": exact(row.balance)}
            for sheet in sheets
            for row in sheet.players
        ]
        say(to_csv(("player", "currency", "balance"), rows))
        for note in notes:
            say(note, err=True)
    else:
        for sheet in sheets:
            _say_balances(chosen.name, sheet, as_statement=bool(player))
        for note in notes:
            say(f"\n{note}")
        if not sheets and not notes:
            say("\nNo game of this season has been played for money.")


def _say_balances(season: str, sheet: "BalanceSheet", *, as_statement: bool) -> None:
    from parser.money import format_money

    title = f"{season}, in {sheet.currency}" if sheet.currency else season
    say(f"{title}. A negative balance is owed.\n", "blue")
    rows = [{"player": row.player, "balance": format_money(row.balance)} for row in sheet.players]
    say_table({"player": "Player", "balance": "Balance"}, rows, "  ", right=("balance",))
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
    amount: Annotated[str | None, typer.Argument(metavar="AMOUNT", help="Default: all that is owed.")] = None,
    season: SeasonName = None,
    currency: Annotated[str | None, typer.Option(metavar="CODE", help="If the season has several.")] = None,
    note: Annotated[str, typer.Option(metavar="TEXT", help="Such as how it was paid.")] = "",
    db: Db = None,
) -> None:
    """Record that one player has paid another."""
    from auditor.league.opening import change_league
    from auditor.league.season.actions import mark_paid
    from auditor.league.user_input import read_money
    from parser.money import format_money

    with change_league(db) as league:
        handed = None if amount is None else read_money(amount, "Amount")
        entry = mark_paid(league, league.season(season), payer, payee, handed, currency, note)
    say(f"Recorded: {payer} paid {payee} {format_money(entry.amount, entry.currency)}.")


def qualifiers(season: SeasonName = None, format: TableFormat = TextJsonOrCsv.text, db: Db = None) -> None:
    """Show who has a seat in the finals."""
    from auditor.errors import FloorcallError
    from auditor.league.opening import open_league
    from auditor.views.season import seats_in_finals

    with open_league(db) as league:
        chosen = league.season(season)
        if not chosen.qualification:
            raise FloorcallError(
                f'Season "{chosen.name}" has no finals.', advice='Give it qualification = "badger" in the league file.'
            )
        rows = [seat._asdict() for seat in seats_in_finals(league.season_results(chosen), chosen)]
    headings = {"final": "Final", "player": "Player", "account": "", "why": "Why"}
    say_rows(format, "qualifiers", headings, rows, "Nobody has qualified yet.")

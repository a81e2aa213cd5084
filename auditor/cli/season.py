"""The season's commands."""

from typing import Annotated

import typer

from auditor.cli.options import Accept, Author, Db, LatestGame, SeasonName, TableFormat, TextJsonOrCsv
from auditor.cli.output import say, say_rows, say_table


def standings(
    season: SeasonName = None,
    venue: Annotated[str | None, typer.Option(metavar="NAME", help="Count only the games played there.")] = None,
    player: Annotated[
        str | None, typer.Option(metavar="NAME", help="Show the games behind one player's points.")
    ] = None,
    format: TableFormat = TextJsonOrCsv.text,
    db: Db = None,
) -> None:
    """Show a season's table."""
    from auditor.export.serializing import to_json
    from auditor.league.opening import open_league
    from auditor.views.season import STANDINGS_HEADINGS, standings_data
    from auditor.views.wording import count

    with open_league(db) as league:
        chosen = league.season(season)
        data = standings_data(league, chosen, league.season_results(chosen, venue), venue)
        account = player and league.people.find(player).key
    data["players"] = [row for row in data["players"] if account in (None, row["account"])]
    if format == "json":
        say(to_json(data))
        return
    if format == "text":
        title = ": ".join(filter(None, (league.settings.name, chosen.name)))
        say(f"{title}{f', at {venue}' if venue else ''}, after {count(data['games'], 'game')}\n", "blue")
    if account:
        games = [
            game
            | {"counted": "yes" if game["counted"] else f"only {game['penalty']}" if game["penalty"] else "dropped"}
            for row in data["players"]
            for game in row["results"]
        ]
        headings = {
            "day": "Night",
            "title": "Game",
            "place": "Place",
            "field": "Of",
            "points": "Points",
            "counted": "Counts",
            "game": "Key",
        }
        say_rows(format, "results", headings, games, f"{player} has no points in this season.")
    else:
        say_rows(format, "players", STANDINGS_HEADINGS, data["players"], "No game of this season has scored yet.")
    for line in [*data["corrections"], *data["notes"]]:
        say(f"\n{line}", err=format != "text")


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
        say(
            f"{'Corrected' if result.pending else 'Posted'} "
            f"{result.label}{'' if result.complete else ', which is incomplete'}."
        )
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
    from auditor.league.season.actions import season_balances
    from auditor.views.season import account_data, season_notes

    with open_league(db) as league:
        chosen = league.season(season)
        results = league.season_results(chosen)
        accounts = [account_data(account) for account in season_balances(league, chosen, results)]
        wanted = player and league.people.find(player).key
    for account in accounts:
        account["players"] = [row for row in account["players"] if wanted in (None, row["account"])]
    if format == "json":
        say(to_json({"season": chosen.name, "currencies": accounts, "notes": season_notes(results)}))
        return
    if format == "csv":
        say(
            to_csv(
                ("player", "currency", "balance"), (account | row for account in accounts for row in account["players"])
            )
        )
        for line in season_notes(results):
            say(line, err=True)
        return
    for account in accounts:
        say(
            f"{chosen.name}{', in ' + account['currency'] if account['currency'] else ''}. "
            "A negative balance is owed.\n",
            "blue",
        )
        say_table({"player": "Player", "balance": "Balance"}, account["players"], "  ")
        say()
        if wanted:
            say_table(
                {"day": "Day", "what": "What", "amount": "Amount"},
                [line for row in account["players"] for line in row["lines"]],
                "  ",
            )
        for payment in () if wanted else account["payments"]:
            say(f"  {payment['from']} pays {payment['to']} {payment['amount']}")
    for line in season_notes(results) or ([] if accounts else ["No game of this season has been played for money."]):
        say(f"\n{line}")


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
                f'Season "{chosen.name}" has no finals. Give it qualification = "badger" in the league file.'
            )
        rows = seats_in_finals(league.season_results(chosen), chosen)
    headings = {"final": "Final", "player": "Player", "account": "", "why": "Why"}
    say_rows(format, "qualifiers", headings, rows, "Nobody has qualified yet.")

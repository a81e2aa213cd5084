from typing import Annotated

import typer

from auditor.cli.games import nothing_yet
from auditor.cli.options import Accept, Db, TableFormat, TextJsonOrCsv
from auditor.cli.output import say, say_rows

app = typer.Typer(rich_markup_mode=None)


@app.callback(invoke_without_command=True)
def people(context: typer.Context, format: TableFormat = TextJsonOrCsv.text, db: Db = None) -> None:
    """List who is who, or merge and split people."""
    if context.invoked_subcommand:
        context.default_map = {context.invoked_subcommand: {"db": db}}  # --db may stand before the subcommand
        return
    from auditor.league.opening import open_league
    from auditor.league.suggestions import likely_merges

    with open_league(db) as league:
        known = league.people
        merges = likely_merges(league)
    rows = [
        {
            "player": person.name,
            "account": person.key,
            "known_as": known.known_as(person)[1:],
            "accounts": known.accounts(person.key),
            "may_be": [key for merge in merges if person in merge.people for key in merge.keys if key != person.key],
        }
        for person in known.everyone()
    ]
    say_rows(
        format,
        "people",
        {"player": "Player", "account": "", "known_as": "Also known as", "accounts": "Accounts", "may_be": ""},
        rows,
        nothing_yet(db),
    )
    if format != "text":
        return
    for likely in merges:
        say(f"\nThese {len(likely.people)} may be one person, {likely.name}: {likely.why}.")
        for line in likely.evidence:
            say(f"  {line}")
        say(f"If so, run:\n  {likely.command}")


@app.command()
def merge(
    names: Annotated[list[str], typer.Argument(metavar="NAME|ACCOUNT", help="Two or more, or one to rename.")],
    name: Annotated[
        str, typer.Option("--name", metavar="NAME", help="What to call them. Default: their latest name.")
    ] = "",
    accept: Accept = False,
    db: Db = None,
) -> None:
    """Count several names or accounts as one person."""
    from auditor.league import actions
    from auditor.league.opening import change_league

    with change_league(db, accept=accept) as league:
        person = actions.merge(league, names, name)
    say(f"They are now one person, {person.name}.")


@app.command()
def split(name: Annotated[str, typer.Argument(metavar="NAME|ACCOUNT")], accept: Accept = False, db: Db = None) -> None:
    """Count one of a person's accounts as someone else."""
    from auditor.league import actions
    from auditor.league.opening import change_league

    with change_league(db, accept=accept) as league:
        person = actions.split(league, name)
    say(f"{person.name} ({person.key}) is now a person of their own.")

from datetime import date, datetime
from typing import Annotated

import typer

from auditor.cli.options import Db, Zone
from auditor.cli.output import say, say_table

app = typer.Typer(rich_markup_mode=None)
Day = Annotated[
    datetime | None,
    typer.Option(formats=["%Y-%m-%d"], metavar="DAY", help="Of the first season: 2026-03-14. Default: this year's."),
]


@app.callback(invoke_without_command=True)
def league(context: typer.Context, db: Db = None) -> None:
    """Check the league file, or start one. Games whose rules have changed are audited again."""
    if context.invoked_subcommand:
        return
    from auditor.intake.reauditing import audit_again, out_of_date
    from auditor.league.league_file import league_path
    from auditor.league.opening import open_league
    from auditor.store.database import database_path
    from auditor.views.season import league_notes
    from auditor.views.wording import count

    database = database_path(db)
    with open_league(db) as league:
        league.season()
    if stale := out_of_date(database):
        audit_again(database, stale)
    with open_league(db) as league:
        seasons = [each.season for each in league.games.values()]
        notes = league_notes(league)
    say(f"{league.settings.name}, in {league_path(database)}\n", "blue")
    rows = [
        dict(each) | {"games": sum(each is other for other in seasons), "rules": each.rules or "the site's"}
        for each in league.settings.seasons
    ]
    say_table({"name": "Season", "starts": "Starts", "ends": "Ends", "rules": "Rules", "games": "Games"}, rows)
    if stale:
        notes.append(f"Audited {count(len(stale), 'game')} again, since the rules have changed.")
    for note in notes:
        say(f"\n{note}")


@app.command()
def init(
    context: typer.Context,
    name: Annotated[str, typer.Argument(metavar="NAME", help="The league's name.")] = "Our league",
    zone: Zone = None,
    starts: Day = None,
    ends: Day = None,
    db: Db = None,
) -> None:
    """Write a commented league file beside the database."""
    from auditor.league.league_file import start_league
    from auditor.league.opening import open_league, time_zone
    from auditor.store.database import database_path

    time_zone(zone)
    db = db or (context.parent.params["db"] if context.parent else None)
    first = starts.date() if starts else date((ends or date.today()).year, 1, 1)
    last = ends.date() if ends else date(first.year, 12, 31)
    path = start_league(database_path(db), name, zone or "", first, last)
    say(f"Wrote {path}. Edit it, then check it with `floorcall league`.")
    with open_league(db) as league:
        outside = sorted({game.day for game in league.games.values() if game.day and not game.season})
    if outside:
        span = f"{outside[0]} to {outside[-1]}" if outside[1:] else outside[0]
        say(
            f"Its season runs from {first} to {last}, so the games stored for {span} have no standings or balances. "
            "To count them, change `starts` and `ends` there, or on the dashboard's Settings page."
        )

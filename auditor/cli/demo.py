import shlex
import sys
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from auditor.cli.output import say

_CLEAN_NIGHT = "clean/pokerstars-tournament.txt"
_FAULTY_NIGHT = "faulty/pokernow-cash.csv"


def demo(
    db: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Default: a database of its own, apart from yours.")
    ] = None,
) -> None:
    """Load a league of invented players, and show it."""
    from auditor.cli.report_text import say_report
    from auditor.cli.results import say_result
    from auditor.cli.standings import standings
    from auditor.intake.demo import load_demo
    from auditor.league.league_file import league_path
    from auditor.league.opening import open_league
    from auditor.store.database import data_folder, database_path

    database = database_path(db or data_folder() / "demo.duckdb").absolute()
    if db is None:  # start afresh, whatever a visitor or another release left there
        for path in (database, league_path(database)):
            with suppress(OSError):
                path.unlink()
    nights = {night.log: night for night in load_demo(database)}
    clean, faulty = nights[_CLEAN_NIGHT], nights[_FAULTY_NIGHT]
    hands = sum(night.report.hands for night in nights.values())
    with open_league(database) as league:
        say(f"The demo league: {len(nights)} nights and {hands:,} hands. All players and hands are invented.")
        say(f"\n1. A clean night: {league.result(clean.game).label}\n", "blue")
        say_report(clean.report)
        result = league.result(faulty.game)
        say(f"\n2. A night with faults: {result.label}\n", "blue")
        say_report(faulty.report)
        say("\n3. That night's result, after the organiser's ruling\n", "blue")
        say_result(league, result)
    say("4. The standings\n", "blue")
    standings(db=database)
    quote = (lambda text: f'"{text}"') if sys.platform == "win32" else shlex.quote
    say(f"\nTo see all of it in the dashboard:\n  {quote(sys.argv[0])} dashboard --db {quote(str(database))}")

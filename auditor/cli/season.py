"""The season's commands."""

from typing import Annotated

import typer

from auditor.cli.options import Accept, Author, Db, LatestGame, SeasonName, TableFormat, TextJsonOrCsv
from auditor.cli.output import say, say_rows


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
    from auditor.views.wording import count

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
        if result.provisional:
            open_questions = count(len(result.questions), "open question")
            say(f"  It is provisional, with {open_questions}. Run `floorcall questions`.")
    if not done:
        say("What has been posted is up to date.")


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

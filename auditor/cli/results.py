import textwrap
from typing import TYPE_CHECKING, Annotated

import typer

from auditor.cli.games import nothing_yet
from auditor.cli.options import GAME_HELP, Db, TableFormat, TextJsonOrCsv, Zone
from auditor.cli.output import complain, say, say_table

if TYPE_CHECKING:
    from auditor.league.book import Book
    from auditor.league.model import Result


def results(
    game: Annotated[str | None, typer.Argument(metavar="GAME", help=f"{GAME_HELP} Default: all.")] = None,
    trace: Annotated[bool, typer.Option("--trace", help="Show the hands behind each place and sum.")] = False,
    format: TableFormat = TextJsonOrCsv.text,
    zone: Zone = None,
    db: Db = None,
) -> None:
    """Show places, prizes and who owes whom. Exits with 1 if a stated result differs from the hands."""
    from auditor.league.opening import open_book
    from auditor.publish.results import PLAYER_COLUMNS, result_data
    from auditor.publish.tables import to_csv, to_json

    with open_book(db, zone) as book:
        found = book.results(book.find(game) if game else None)
        data = [result_data(book, result) for result in found]
        if format == "text":
            for result in found:
                say_result(book, result, trace=trace)
            say_suggestions(book, found)
    if format == "json":
        say(to_json({"games": data}))
    elif format == "csv":
        columns = ("game", "day", "kind", "complete")
        say(to_csv((*columns, *PLAYER_COLUMNS), (each | player for each in data for player in each["players"])))
    elif not found:
        complain(nothing_yet(db))
    raise typer.Exit(any(finding.severity == "violation" for result in found for finding in result.findings))


def _say_paragraph(text: str) -> None:
    say(
        textwrap.fill(
            text, 100, initial_indent="  ", subsequent_indent="    ", break_on_hyphens=False, break_long_words=False
        )
    )


def say_result(book: "Book", result: "Result", *, trace: bool = False) -> None:
    from auditor.cli.report_text import say_finding
    from auditor.publish.results import fault_notes, payment_lines, status, table
    from auditor.publish.rulings import ruling_data
    from parser.money import spell

    say(f"{result.label}  ({result.game})", "blue")
    say(f"{status(result)}\n")
    say_table(*table(result), indent="  ")
    rulings = [ruling_data(book, result, ruling)["text"] for ruling in result.rulings]
    for heading, lines in (
        ("Payments", payment_lines(result)),
        ("Rulings", rulings),
        ("Notes", fault_notes(book, result) + result.notes),
    ):
        if lines:
            say(f"\n{heading}")
        for line in lines:
            _say_paragraph(line)
    for player in result.players if trace else ():
        say(f"\n{player.person.name}")
        for what, amount, hand in player.trace:
            say(f"  {what}{'' if amount is None else ' ' + spell(amount, result.unit)}: {hand}")
    for finding in result.findings:
        say_finding(finding)
    say()


def say_suggestions(book: "Book", found: list["Result"]) -> None:
    from auditor.league.suggestions import likely_games, likely_merges

    keys = {result.game for result in found}
    for (one, other), why in likely_games(book):
        if keys & {one, other}:
            say(
                f"These two may be one tournament: {why}. If so, "
                f"run:\n  floorcall declare {one} {other} --kind tournament"
            )
    if merges := likely_merges(book, [player.person for result in found for player in result.players]):
        say(f"{len(merges)} of the names may belong to someone else who is listed. `floorcall people` shows which.")

import textwrap
from typing import TYPE_CHECKING, Annotated

import typer

from auditor.cli.games import nothing_yet
from auditor.cli.options import GAME_HELP, Db, Everything, TableFormat, TextJsonOrCsv, Zone
from auditor.cli.output import complain, say, say_table

if TYPE_CHECKING:
    from auditor.league.league import League
    from auditor.league.results.model import Result


def results(
    game: Annotated[str | None, typer.Argument(metavar="GAME", help=f"{GAME_HELP} Default: all.")] = None,
    trace: Annotated[bool, typer.Option("--trace", help="Show the hands behind each place and sum.")] = False,
    everything: Everything = False,
    format: TableFormat = TextJsonOrCsv.text,
    zone: Zone = None,
    db: Db = None,
) -> None:
    """Show places, prizes and who owes whom. Exits with 1 if a stated result differs from the hands."""
    from auditor.export.serializing import to_csv, to_json
    from auditor.league.opening import open_league
    from auditor.views.results import PLAYER_COLUMNS, result_json
    from auditor.views.verdict import result_verdicts

    with open_league(db, zone) as league:
        found = league.results(league.find(game) if game else None)
        if format == "text":
            for result in found:
                say_result(league, result, trace=trace, everything=everything)
        else:
            verdicts = result_verdicts(league, found)
            data = [result_json(league, result) | verdicts[result.game].as_json() for result in found]
    if format == "json":
        say(to_json({"games": data}))
    elif format == "csv":
        columns = ("game", "day", "kind", "complete", *PLAYER_COLUMNS, "provisional")
        say(to_csv(columns, (each | player for each in data for player in each["players"])))
    elif not found:
        complain(nothing_yet(db))
    raise typer.Exit(any(finding.severity == "violation" for result in found for finding in result.findings))


def say_paragraph(text: str) -> None:
    say(
        textwrap.fill(
            text, 100, initial_indent="  ", subsequent_indent="    ", break_on_hyphens=False, break_long_words=False
        )
    )


def _payments(result: "Result") -> list[str]:
    from auditor.views.owing import Owing, owing, payment_remarks
    from auditor.views.results import payment_lines

    payments, remarks = payment_lines(result), payment_remarks(result)
    if owing(result) != Owing.PAID_BY_SITE:
        return [*payments, *remarks] if payments or result.unruled_debts else []
    terms = "--chip-value 1" if result.kind == "cash" else "--buy-in AMOUNT"
    command = f"floorcall declare {result.game} {terms} --currency {result.currency or 'USD'}"
    private = f"To settle the whole game privately instead, run `{command}`."
    return [*remarks, f"{private} The payments would be:" if payments else private, *payments]


def say_result(league: "League", result: "Result", *, trace: bool = False, everything: bool = False) -> None:
    from auditor.cli.report_text import say_findings, say_verdict
    from auditor.store.games import clock
    from auditor.views.results import note_lines, status, table
    from auditor.views.rulings import game_rulings
    from auditor.views.timeline import time_of
    from auditor.views.verdict import Verdicts
    from parser.money import format_money

    say(f"{result.label}  ({result.game})", "blue")
    verdicts = Verdicts(league, [result.game], [result])
    say_verdict(verdicts.of([result.game]))
    say(f"{status(result)}\n")
    say_table(*table(result), indent="  ")
    rulings = game_rulings(league, result)
    for heading, lines in (
        ("Not read", [f"{each.file}: {each.reason}" for each in verdicts.files([result.game])]),
        ("Payments (provisional)" if "money" in result.provisional_figures else "Payments", _payments(result)),
        ("Open disputes", [each.text for each in rulings if each.is_open]),
        ("Rulings", [each.text for each in rulings if not each.is_open]),
        ("Notes", note_lines(league, result, terminal=True)),
    ):
        if lines:
            say(f"\n{heading}")
        for line in lines:
            say_paragraph(line)
    if result.questions:
        say(f"\nOpen questions (`floorcall questions {result.game}` suggests answers)")
    for question in result.questions:
        say_paragraph(question.text)
        say(f"    {question.otherwise}")
    for player in result.players if trace else ():
        say(f"\n{player.person.name}")
        for what, amount, hand in player.trace:
            step = what if amount is None else f"{what} {format_money(amount, result.unit)}"
            time = time_of(hand, league.zone)
            when = f" at {clock(time, result.day, '%H:%M:%S')}" if time else ""
            say(f"  {step}: hand {hand.number or hand.key} ({hand.file}:{hand.line}){when}")
    say_findings(result.findings, everything=everything, hint="Run `floorcall results --all`")
    say()

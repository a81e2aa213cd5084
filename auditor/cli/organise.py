"""Telling floorcall what the logs cannot."""

from datetime import datetime
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

from auditor.cli.options import GAME_HELP, Accept, Db
from auditor.cli.results import say_result
from auditor.errors import FloorcallError

_NOT_FACTS = {"games", "accept", "db"}
Cents = Annotated[bool | None, typer.Option("--cents/--no-cents", help="Whether a ledger with no log is in cents.")]


class Kind(StrEnum):
    tournament = "tournament"
    cash = "cash"


class Event(StrEnum):
    regular = "regular"
    second_chance = "second-chance"
    monthly_final = "monthly-final"
    venue_final = "venue-final"
    quarterly_final = "quarterly-final"
    yearly_final = "yearly-final"


def _text(help: str, metavar: str = "AMOUNT") -> Any:
    return typer.Option(metavar=metavar, help=help)


def _pairs(given: list[str], what: str) -> dict[str, str]:
    if wrong := [each for each in given if "=" not in each]:
        raise FloorcallError(f'Write each {what} as NAME=VALUE, not "{wrong[0]}".')
    return {name.strip(): value.strip() for name, _, value in (each.rpartition("=") for each in given)}


def _counts(given: list[str], option: str) -> dict[str, int]:
    pairs = _pairs(given, option)
    if len(pairs) < len(given):
        raise FloorcallError(f"--{option} names the same player twice.")
    if not all(value.isdecimal() and len(value) < 10 for value in pairs.values()):
        raise FloorcallError(f"--{option} takes a whole number, as in --{option} Ana=1.")
    return {name: int(value) for name, value in pairs.items()}


def _is_given(context: typer.Context, name: str) -> bool:
    source = context.get_parameter_source(name)
    return source is not None and source.name == "COMMANDLINE"


def declare(
    context: typer.Context,
    games: Annotated[list[str], typer.Argument(metavar="GAME", help=f"{GAME_HELP} Several become one game.")],
    kind: Annotated[Kind | None, typer.Option(help="What the game is.")] = None,
    title: Annotated[str | None, _text("A name for it.", "TEXT")] = None,
    apart: Annotated[bool, typer.Option("--apart", help="Part logs that were declared to be one game.")] = False,
    venue: Annotated[str | None, _text("One of the league's venues.", "NAME")] = None,
    event: Annotated[
        Event | None, typer.Option(metavar="EVENT", help=f"One of {', '.join(Event)}. Finals score no points.")
    ] = None,
    left_out: Annotated[
        bool | None, typer.Option("--leave-out/--count-in", help="Leave it out of the standings, or undo that.")
    ] = None,
    currency: Annotated[str | None, _text("Of the money, such as USD.", "CODE")] = None,
    buy_in: Annotated[str | None, _text("What an entry costs, the bounty included.")] = None,
    rebuy: Annotated[str | None, _text("What a rebuy costs. Default: the buy-in.")] = None,
    add_on: Annotated[str | None, _text("What an add-on costs. Default: the buy-in.")] = None,
    bounty: Annotated[str | None, _text("The part of each buy-in that goes to whoever knocks the player out.")] = None,
    payouts: Annotated[
        str | None,
        _text('From first place down: 100/60/40, 50%/30%/20%, or by field size "2: 100%; 5: 70%/30%".', "LIST"),
    ] = None,
    chop: Annotated[
        list[str] | None, _text("An agreed prize. Once for each player in the deal.", "NAME=AMOUNT")
    ] = None,
    place: Annotated[
        list[str] | None, _text("A place that the logs do not show. Can be repeated; 0 takes it back.", "NAME=PLACE")
    ] = None,
    player: Annotated[
        list[str] | None,
        _text(
            "Someone from a table with no log. Can be repeated; NAME=2 bought in twice, NAME=0 takes it back.", "NAME"
        ),
    ] = None,
    field: Annotated[
        int | None, typer.Option(metavar="N", min=0, help="How many played, named or not. 0 takes it back.")
    ] = None,
    chip_value: Annotated[str | None, _text("The money that one chip of a cash game stands for.")] = None,
    banker: Annotated[str | None, _text('Who collects and pays out, or "" for nobody.', "NAME")] = None,
    round_to: Annotated[str | None, _text("Make the payments multiples of this, or 0 for exact ones.")] = None,
    rake_equally: Annotated[
        bool | None, typer.Option("--rake-equally/--rake-to-payers", help="Who gets the rake back.")
    ] = None,
    cents: Cents = None,
    accept: Accept = False,
    db: Db = None,
) -> None:
    """Say what a game is, and what it was played for."""
    from auditor.league import actions
    from auditor.league.opening import change_league, open_league
    from auditor.league.user_input import read_money, read_terms

    fields = {
        "currency": currency,
        "buy_in": buy_in,
        "rebuy": rebuy,
        "add_on": add_on,
        "bounty": bounty,
        "payouts": payouts,
        "chip_value": chip_value,
        "round_to": round_to,
    }
    terms = read_terms({name: text for name, text in fields.items() if text is not None})
    if rake_equally is not None:
        terms["rake_back"] = "in equal shares" if rake_equally else "to those who paid it"
    places = _counts(place or [], "place")
    entrants = _counts([each if "=" in each else f"{each}=1" for each in player or []], "player")
    shares = {name: read_money(text, "Chop") for name, text in _pairs(chop or [], "share").items()}
    if len(games) == 1 and not any(_is_given(context, name) for name in context.params.keys() - _NOT_FACTS):
        raise FloorcallError("There is nothing to declare.", command="`floorcall declare --help` lists what can be.")
    with change_league(db, accept=accept) as league:
        league.check_venue(venue)
        if banker is not None:
            terms["banker"] = banker and league.people.find(banker).key
        result = actions.declare(
            league,
            [league.find_one(game) for game in games],
            kind=kind and kind.value,
            title=title,
            apart=apart,
            venue=venue,
            left_out=left_out,
            event=event and event.replace("-", " ").replace("regular", ""),
            terms=terms,
            in_cents=cents,
            field_size=field,
            entrants=entrants,
            places=places,
            chop=None if chop is None else shares,
        )
    with open_league(db) as league:
        say_result(league, league.result(result.game))


def claim(
    file: Annotated[
        Path,
        typer.Argument(
            metavar="FILE",
            help="A PokerNow ledger, or a CSV with a player column and their results.",
        ),
    ],
    game: Annotated[str | None, typer.Option(metavar="GAME", help=f"{GAME_HELP} Default: the one that fits.")] = None,
    live: Annotated[
        datetime | None,
        typer.Option(formats=["%Y-%m-%d"], metavar="DAY", help="The day of a game that has no log: 2026-03-14."),
    ] = None,
    title: Annotated[str, _text("Tells apart two live games of one day.", "TEXT")] = "",
    new_players: Annotated[
        bool, typer.Option("--new-players", help="A name close to a known one is a new person, not a slip.")
    ] = False,
    cents: Cents = None,
    accept: Accept = False,
    db: Db = None,
) -> None:
    """Check your own table of results, or enter a night that has no log."""
    from auditor.intake.claims import claim_results, results_among
    from auditor.intake.files import find_files
    from auditor.league.opening import change_league, open_league
    from auditor.store.database import database_path

    if game and live:
        raise FloorcallError("Give --game or --live, not both.")
    if file.is_dir():
        raise FloorcallError("name one CSV file or workbook.", file=file)
    found = results_among(find_files([str(file)], database_path(db)))
    with change_league(db, accept=accept) as league:
        key = claim_results(league, found, game, live and live.date(), title, new_players=new_players, in_cents=cents)
    with open_league(db) as league:
        result = league.result(key)
        say_result(league, result)
    raise typer.Exit(any(finding.severity == "violation" for finding in result.findings))

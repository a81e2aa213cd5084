"""Deals and disqualifications."""

from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

from auditor.cli.options import Accept, Db, Format, GameOption, LatestGame, TextOrJson
from auditor.cli.output import say, say_table
from auditor.cli.results import say_result
from auditor.errors import FloorcallError

if TYPE_CHECKING:
    from auditor.league.deals import Deal

_TOO_MANY_FOR_ICM = "Too many players and prizes are left to work out ICM."


class Method(StrEnum):
    chips = "chips"
    icm = "icm"


def deal(
    game: LatestGame = None,
    hand: Annotated[
        str | None,
        typer.Option("--hand", metavar="HAND", help="Take the stacks as it was dealt. Default: as the log ends."),
    ] = None,
    record: Annotated[Method | None, typer.Option(help="Record this deal as the game's chop.")] = None,
    format: Format = TextOrJson.text,
    accept: Accept = False,
    db: Db = None,
) -> None:
    """Share out the prizes that are left, by chips and by ICM."""
    from auditor.league import actions
    from auditor.league.deals import work_out_deal
    from auditor.league.opening import change_league, open_league

    with change_league(db, accept=accept, why="A deal was recorded") if record else open_league(db) as league:
        key = league.find_one(game)
        found = work_out_deal(league, key, hand)
        if record:
            shares = found.by_icm if record == "icm" else found.by_chips
            if shares is None:
                raise FloorcallError(_TOO_MANY_FOR_ICM, command="Name a later hand, or use --record chips.")
            actions.declare(league, [key], chop={person.key: share for person, share in shares.items()})
    if format == "json":
        _say_deal_as_json(found, record)
        return
    _say_deal(found)
    if record:
        say(f"\nThe deal by {'ICM' if record == 'icm' else 'chips'} is now this game's chop.\n")
        with open_league(db) as league:
            say_result(league, league.result(key))
    else:
        say("\nNothing was changed. Add --record chips or --record icm to make one of them the game's chop.")


def _say_deal(found: "Deal") -> None:
    from auditor.league.people import distinct_names
    from parser.money import format_money

    currency = found.result.currency
    when = f"as hand {found.hand} was dealt" if found.hand else "as the log ends"
    prizes = " / ".join(format_money(prize, currency) for prize in found.prizes)
    say(f"{found.result.label}: {len(found.stacks)} players {when}, playing for {prizes}.\n")
    names = distinct_names(found.stacks)
    rows = [
        {
            "player": names[person],
            "stack": format_money(stack),
            "by_chips": format_money(found.by_chips[person], currency),
            "by_icm": format_money(found.by_icm[person], currency) if found.by_icm else "-",
        }
        for person, stack in found.stacks.items()
    ]
    say_table({"player": "Player", "stack": "Stack", "by_chips": "By chips", "by_icm": "By ICM"}, rows)
    if found.by_icm is None:
        say(f"\n{_TOO_MANY_FOR_ICM}")
    if max(found.by_chips.values()) > max(found.prizes):
        say("\nBy chips, the leader would get more than first prize. ICM never gives that.")


def _say_deal_as_json(found: "Deal", record: Method | None) -> None:
    from auditor.export.serializing import to_json
    from parser.money import exact

    players = [
        {
            "player": person.name,
            "account": person.key,
            "stack": exact(stack),
            "by_chips": exact(found.by_chips[person]),
            "by_icm": exact(found.by_icm[person]) if found.by_icm else None,
        }
        for person, stack in found.stacks.items()
    ]
    document = {
        "game": found.result.game,
        "hand": found.hand,
        "currency": found.result.currency,
        "prizes": [exact(prize) for prize in found.prizes],
        "players": players,
        "recorded": record,
    }
    say(to_json(document))


def disqualify(
    name: Annotated[str, typer.Argument(metavar="NAME|ACCOUNT")],
    game: GameOption = None,
    note: Annotated[str, typer.Option(metavar="TEXT", help="Why. It is shown with the result.")] = "",
    undo: Annotated[bool, typer.Option("--undo", help="Give the player everything back.")] = False,
    accept: Accept = False,
    db: Db = None,
) -> None:
    """Take a player's place, prize, points and knock-outs in one game, by default the latest."""
    from auditor.league import actions
    from auditor.league.opening import change_league, open_league

    why = note or ("A disqualification was undone" if undo else "A player was disqualified")
    with change_league(db, accept=accept, why=why) as league:
        key = league.find_one(game)
        person = actions.disqualify(league, key, name, undo=undo, note=note)
    say(f"{person.name} is {'no longer ' if undo else ''}disqualified.\n")
    with open_league(db) as league:
        say_result(league, league.result(key))

"""Finding a hand by what people remember of it."""

from datetime import datetime
from typing import Annotated

import typer

from auditor.cli.options import Db, GameOption, TableFormat, TextJsonOrCsv, Zone
from auditor.cli.output import complain, say_rows

_HEADINGS = {
    "hand": "Hand",
    "hand_key": "Key",
    "started_at": "Time",
    "pot": "Pot",
    "unit": "",
    "board": "Board",
    "cards": "Cards",
    "stayed": "Stayed in",
    "paid": "Paid to",
    "verdict": "Verdict",
}


def hands(
    player: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Was dealt in. Repeat it for several players.")
    ] = None,
    game: GameOption = None,
    night: Annotated[
        datetime | None, typer.Option(formats=["%Y-%m-%d"], metavar="DAY", help="Such as 2026-03-14.")
    ] = None,
    around: Annotated[
        str, typer.Option(metavar="TIME", help='Such as "10 pm" or 22:15, give or take half an hour.')
    ] = "",
    cards: Annotated[
        str, typer.Option("--cards", metavar="CARDS", help='One player\'s own, such as queens, QQ, AKs or "Ah Kd".')
    ] = "",
    board: Annotated[str, typer.Option(metavar="CARDS", help='On the board, such as "K 7 2".')] = "",
    min_pot: Annotated[str, typer.Option(metavar="AMOUNT", help="A pot of at least this.")] = "",
    max_pot: Annotated[str, typer.Option(metavar="AMOUNT", help="A pot of at most this.")] = "",
    number: Annotated[str, typer.Option(metavar="HAND", help="The site's number for it.")] = "",
    all_in: Annotated[bool, typer.Option("--all-in", help="Had an all-in, and no --player folded.")] = False,
    split_pot: Annotated[bool, typer.Option("--split-pot", help="Had a split pot.")] = False,
    side_pot: Annotated[bool, typer.Option("--side-pot", help="Had a side pot.")] = False,
    broke_a_rule: Annotated[bool, typer.Option("--broke-a-rule", help="Has a violation.")] = False,
    limit: Annotated[int, typer.Option(min=1, max=1_000_000, metavar="N", help="The most hands to list.")] = 20,
    format: TableFormat = TextJsonOrCsv.text,
    zone: Zone = None,
    db: Db = None,
) -> None:
    """Find hands by who played, when, the cards or the pot. A hand must fit all that is given."""
    from auditor.league.opening import open_league
    from auditor.league.user_input import read_money
    from auditor.stats.hand_search import Search, search_hands
    from auditor.views.wording import count, hand_name
    from parser.money import exact

    marks = {"all-in": all_in, "split pot": split_pot, "side pot": side_pot, "broke a rule": broke_a_rule}
    with open_league(db, zone) as league:
        search = Search(
            players=tuple(league.people.find(name).key for name in player or ()),
            games=tuple(league.logged_keys(league.find(game))) if game else None,
            night=night.date() if night else None,
            around=around,
            minimum_pot=read_money(min_pot, "--min-pot") if min_pot else None,
            maximum_pot=read_money(max_pot, "--max-pot") if max_pot else None,
            cards=cards,
            board=board,
            marks=tuple(mark for mark, wanted in marks.items() if wanted),
            number=number,
        )
        found = search_hands(league, search, private=True, limit=limit)
        understood = search.understood([league.people[account].name for account in search.players])
    rows = []
    for hand in found.hands:
        row = hand._asdict() | {"hand": hand.number, "hand_key": hand.key}
        known = [each for each in hand.held if each.cards]
        row["cards"] = [{"player": each.name, "cards": each.cards, "shown": each.shown} for each in known]
        if format == "text":
            row["hand"] = hand_name(hand.number, hand.room)
            row |= {"pot": hand.pot_text, "started_at": hand.started_at and f"{hand.started_at:%Y-%m-%d %H:%M}"}
        else:
            row["pot"] = None if hand.pot is None else exact(hand.pot)
        if format != "json":
            row |= {"stayed": ", ".join(hand.stayed), "paid": ", ".join(hand.paid)}
            row["cards"] = ", ".join(
                f"{each.name} {each.cards}{'' if each.shown else ' (not shown)'}" for each in known
            )
        rows.append(row)
    say_rows(format, "hands", _HEADINGS, rows, "No hand fits all of that. Try leaving something out.")
    if understood and format == "text":
        complain(f"\n{understood}")
        if not rows and search.cards:
            complain(search.limits(private=True))
    if found.total > len(rows):
        complain(f"\nThese are {len(rows):,} of {count(found.total, 'hand')}. --limit lists more.")
    if rows and format == "text":
        complain("\n`floorcall replay KEY` shows one step by step.")

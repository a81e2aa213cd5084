from typing import Annotated, Any

import typer

from auditor.cli.games import nothing_yet
from auditor.cli.options import Db, TableFormat, TextJsonOrCsv
from auditor.cli.output import say, say_rows, say_table

_IN_TEXT = {
    "player": "Player", "unit": "Unit", "hands": "Hands", "net": "Net", "bb_per_100": "bb/100", "vpip": "VPIP %",
    "pfr": "PFR %", "three_bet": "3-bet %", "wtsd": "WTSD %",
}  # fmt: skip


def stats(
    player: Annotated[str | None, typer.Option(metavar="NAME", help="Every figure of this one player.")] = None,
    season: Annotated[str | None, typer.Option(metavar="NAME", help="Only this season.")] = None,
    variant: Annotated[str | None, typer.Option(metavar="holdem|omaha|other", help="Only this kind of poker.")] = None,
    stakes: Annotated[str | None, typer.Option(metavar="BLINDS", help="Only these, such as 0.10/0.25.")] = None,
    format: TableFormat = TextJsonOrCsv.text,
    db: Db = None,
) -> None:
    """Show how each player plays, and what they won."""
    from auditor.league.opening import open_league
    from auditor.stats.catalogue import STATISTICS
    from auditor.stats.filters import GAMES, Filter, choices
    from auditor.stats.players import COLUMNS, table_of_players

    filter = Filter(season, variant, stakes)
    brief = format == "text" and player is None
    with open_league(db) as league:
        person = None if player is None else league.people.find(player)
        keys = [key for key in STATISTICS if key in _IN_TEXT or not brief]
        rows = table_of_players(league, filter, person, keys=keys, with_luck=not brief)
        mixed = {game for games in choices(league, filter, person).values() if len(games) > 1 for game in games}
        empty = "No hands fit that choice." if league.logged_games else nothing_yet(db)
    if format == "text" and person and rows:
        for row in rows:
            _say_player(row)
    else:
        namesakes = len({(row["player"], row["unit"]) for row in rows}) < len(rows)
        headings = dict.fromkeys(COLUMNS, "") | _IN_TEXT | {"account": "Account" if namesakes else ""}
        say_rows(format, "players", headings, rows, empty)
    if format == "text" and mixed:
        names = " and ".join(title for key, title in GAMES.items() if key in mixed).replace("Other", "other")
        say(f"\n{names} are counted together here. Choose one with --variant.")


def _say_player(row: dict[str, Any]) -> None:
    from auditor.stats.catalogue import RATIOS, RESULTS, STATISTICS

    say(f"{row['player']}, in {row['unit']}", "green")
    lines = [{"title": title, "value": row[key], "of": "", "meaning": text} for key, (title, text) in RESULTS.items()]
    lines += [
        {
            "title": each.title + ("" if key in RATIOS else " %"), "value": row[key], "meaning": each.meaning,
            "of": f"{row[f'{key}_done']}/{row[f'{key}_opportunities']}",
        }
        for key, each in STATISTICS.items()
    ]  # fmt: skip
    say_table({"title": "Figure", "value": "Value", "of": "Times", "meaning": "Meaning"}, lines, "  ")

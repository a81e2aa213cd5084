from typing import TYPE_CHECKING, Annotated

import typer

from auditor.cli.games import nothing_yet
from auditor.cli.options import Db, TableFormat, TextJsonOrCsv
from auditor.cli.output import say, say_rows, say_table

if TYPE_CHECKING:
    from auditor.stats.players import PlayerRow

_IN_TEXT = {
    "player": "Player",
    "unit": "Unit",
    "hands": "Hands",
    "net": "Net",
    "bb_per_100": "bb/100",
    "vpip": "VPIP %",
    "pfr": "PFR %",
    "three_bet": "3-bet %",
    "wtsd": "WTSD %",
}


def stats(
    player: Annotated[str | None, typer.Option(metavar="NAME", help="Every figure of this one player.")] = None,
    season: Annotated[str | None, typer.Option(metavar="NAME", help="Only this season.")] = None,
    variant: Annotated[str | None, typer.Option(metavar="GAME", help="Only this: holdem, omaha, stud, razz...")] = None,
    stakes: Annotated[str | None, typer.Option(metavar="BLINDS", help="Only these, such as 0.10/0.25.")] = None,
    format: TableFormat = TextJsonOrCsv.text,
    db: Db = None,
) -> None:
    """Show how each player plays, and what they won."""
    from auditor.checks.findings import listed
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
    if format != "text" or not rows:
        say_rows(format, "players", dict.fromkeys(COLUMNS, ""), [row.as_columns() for row in rows], empty)
        return
    if person:
        for row in rows:
            _say_player(row, variant)
    else:
        _say_everyone(rows)
    if mixed:
        names = listed(title for key, title in GAMES.items() if key in mixed)
        say(f"\n{names} are counted together here. Choose one with --variant.")


def _say_everyone(rows: list["PlayerRow"]) -> None:
    from parser.money import format_money

    has_namesakes = len({(row.player, row.unit) for row in rows}) < len(rows)
    headings = _IN_TEXT | {"account": "Account"} if has_namesakes else _IN_TEXT
    say_table(headings, [row.as_columns() | {"net": format_money(row.figures.net)} for row in rows], right=("net",))


def _say_player(row: "PlayerRow", game: str | None) -> None:
    from auditor.stats.by_game import results_of, statistics_of
    from parser.money import format_money

    figures = row.figures
    results = {
        "hands": figures.hands,
        "net": format_money(figures.net),
        "bb_per_100": figures.bb_per_100,
        "adjusted_net": format_money(figures.adjusted_net) if figures.knows_luck else None,
        "luck": format_money(figures.luck) if figures.knows_luck else None,
    }
    lines = [
        {"title": title, "value": results[key], "of": "", "meaning": meaning}
        for key, (title, meaning) in results_of(game).items()
    ]
    for key, statistic in statistics_of(game).items():
        rate = figures.rates[key]
        title = statistic.title if rate.is_ratio else f"{statistic.title} %"
        times = f"{rate.done}/{rate.opportunities}"
        lines.append({"title": title, "value": rate.value, "of": times, "meaning": statistic.meaning})
    say(f"{row.player}, in {row.unit}", "green")
    say_table({"title": "Figure", "value": "Value", "of": "Times", "meaning": "Meaning"}, lines, "  ")

"""A season's tables, in points and in money."""

from typing import TYPE_CHECKING, Annotated

import typer

from auditor.cli.options import Db, SeasonName, TableFormat, TextJsonOrCsv
from auditor.cli.output import complain, say, say_rows, say_table

if TYPE_CHECKING:
    from auditor.views.leaderboard import Leaderboard
    from auditor.views.season import ScoredGame, StandingRow

_GAME_HEADINGS = {
    "day": "Night",
    "title": "Game",
    "place": "Place",
    "field": "Of",
    "points": "Points",
    "counted": "Counts",
    "game": "Key",
}
_CASH_GAME_HEADINGS = {"day": "Night", "title": "Game", "net": "Net", "game": "Key"}


def standings(
    season: SeasonName = None,
    venue: Annotated[str | None, typer.Option(metavar="NAME", help="Count only the games played there.")] = None,
    player: Annotated[
        str | None, typer.Option(metavar="NAME", help="Show the games behind one player's figures.")
    ] = None,
    format: TableFormat = TextJsonOrCsv.text,
    db: Db = None,
) -> None:
    """Show a season's table of points, and the leaderboard of its cash games."""
    from auditor.export.serializing import to_csv, to_json
    from auditor.league.opening import open_league
    from auditor.views.leaderboard import LEADERBOARD_HEADINGS
    from auditor.views.season import ACCEPT_BY_COMMAND, season_standings
    from auditor.views.wording import count

    with open_league(db) as league:
        chosen = league.season(season)
        table = season_standings(league, chosen, league.season_results(chosen, venue), venue)
        account = league.people.find(player).key if player else None
    rows = [row for row in table.players if account in (None, row.account)]
    boards = [
        board._replace(players=kept)
        for board in table.leaderboards
        if (kept := [row for row in board.players if account in (None, row.account)])
    ]
    winnings = [row.as_json() for board in boards for row in board.players]
    notes = [note.text(ACCEPT_BY_COMMAND) for note in table.notes]
    if format == "json":
        shown = {name: value for name, value in vars(table).items() if name != "leaderboards"}
        say(to_json(shown | {"players": rows, "money": winnings, "notes": notes}))
        return
    if format == "text":
        title = ": ".join(filter(None, (league.settings.name, chosen.name)))
        where = f", at {venue}" if venue else ""
        after = f", after {count(table.games, 'game')}" if table.games or not boards else ""
        say(f"{title}{where}{after}", "blue")
        if rows or not boards:
            say()
            _say_points(format, rows, player)
        for board in boards:
            _say_leaderboard(board, game_by_game=bool(player))
    elif boards and not rows:
        say(to_csv([*LEADERBOARD_HEADINGS, "currency", "provisional"], winnings))
    else:
        _say_points(format, rows, player)
        if boards:
            complain("The leaderboard in money is left out: --format json has both tables.")
    for line in [*table.corrections, *notes]:
        say(f"\n{line}", err=format != "text")


def _say_points(format: str, rows: list["StandingRow"], player: str | None) -> None:
    from auditor.views.season import STANDINGS_HEADINGS

    if player:
        headings, empty = _GAME_HEADINGS, f"{player} has no points in this season."
        lines = [game._asdict() | {"counted": _how_it_counts(game)} for row in rows for game in row.results]
    else:
        headings, empty = STANDINGS_HEADINGS, "No game of this season has scored yet."
        lines = [row._asdict() for row in rows]
        if format == "text" and not any(row.moved for row in rows):
            headings = {key: title for key, title in headings.items() if key != "moved"}
    if any(line["provisional"] for line in lines):
        headings = headings | {"provisional": "Provisional"}
        lines = [line | {"provisional": "yes" if line["provisional"] else ""} for line in lines]
    say_rows(format, "players", headings, lines, empty)


def _say_leaderboard(board: "Leaderboard", *, game_by_game: bool) -> None:
    from auditor.views.leaderboard import LEADERBOARD_HEADINGS

    say(f"\n{board.title}")
    say_table(LEADERBOARD_HEADINGS, [row.in_words() for row in board.players], right=("net",))
    for row in board.players if game_by_game else ():
        say()
        say_table(_CASH_GAME_HEADINGS, row.results_in_words(), right=("net",))


def _how_it_counts(game: "ScoredGame") -> str:
    if game.counted:
        return "yes"
    return f"only {game.penalty}" if game.penalty else "dropped"

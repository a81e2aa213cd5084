"""Players in columns, to be compared line by line."""

from collections.abc import Sequence
from typing import NamedTuple

from auditor.league.account import Account
from auditor.stats.counting import Figures
from auditor.stats.profile import Opponent
from auditor.views.figures import Tile, gain, played_tiles, roughly
from auditor.views.player_record import Record
from auditor.views.player_style import FAINT, Style
from auditor.views.wording import count

HOW_TO_COMPARE = f"{FAINT} One marked * may still change."


class Column(NamedTuple):
    player: str
    account: Account
    record: Record
    figures: Figures
    style: Style


def figure_lines(columns: Sequence[Column], unit: str) -> dict[str, list[list[Tile]]]:
    """By title, each player's figures. One player can have money in several currencies."""
    tiles = [[*each.record.tiles, *played_tiles(each.figures, unit, each.style.game)] for each in columns]
    titles = ["Rank", "Points", *(tile.title for each in columns for tile in each.record.winnings)]
    titles += [tile.title for own in tiles for tile in own]
    lines = {title: [[tile for tile in own if tile.title == title] for own in tiles] for title in titles}
    return {title: cells for title, cells in lines.items() if any(cells)}


def between_them(one: str, other: str, met: Opponent | None, unit: str) -> str:
    """`met` is the other player among the opponents of the first."""
    if met is None:
        return f"{one} and {other} did not meet in these hands."
    words = f"{one} and {other} played {count(met.hands, 'hand')} together."
    if net := roughly(met.net, unit):
        winner, loser = (one, other) if net > 0 else (other, one)
        words += f" {winner} won {gain(abs(net), unit).removeprefix('+')} from {loser}."
    if met.won or met.lost:
        words += f" Of the showdowns between them, {one} won {met.won} and {other} won {met.lost}."
    return words

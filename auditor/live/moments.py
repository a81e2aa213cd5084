"""The table as it stood after each thing typed, for the replayer."""

from typing import NamedTuple

from auditor.live.table import LiveTable, Turn
from parser.live import Statement


class SeatThen(NamedTuple):
    stack: int | None  # None if it was not typed
    bet: int
    folded: bool
    cards: tuple[str, ...]


class Moment(NamedTuple):
    after: Statement | None  # None before any play
    seats: dict[str, SeatThen]
    street: int
    board: dict[int, tuple[str, ...]]
    middle: int  # the chips of earlier rounds, and the antes
    turns: tuple[Turn, ...]  # so far
    played: int  # how many lines of the play there are so far
    rulings: int


def moment(table: LiveTable, after: Statement | None = None) -> Moment:
    players = table.betting.players
    seats = {
        player.name: SeatThen(
            stack=None if player in table.unknown_stacks else player.stack,
            bet=player.bet,
            folded=player.folded or player.name in table.mucked,
            cards=table.hands.get(player.name, ()),
        )
        for player in players
    }
    middle = table.earlier_pot + sum(player.wagered - player.bet + player.ante + player.dead for player in players)
    return Moment(
        after=after,
        seats=seats,
        street=table.betting.street,
        board=dict(table.board),
        middle=middle,
        turns=tuple(table.turns),
        played=len(table.play),
        rulings=len(table.rulings),
    )

"""Each player's chances once the betting has ended all-in. Only hands that the whole table saw are ever used."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from auditor.engine.ranking import CARD_IDS
from auditor.engine.showdown import Showdown
from auditor.engine.variants import TURN, Variant
from auditor.replay.settlement import Settlement
from auditor.replay.steps import WagerStep
from auditor.stats.equity import has_odds, pot_weights
from parser.events import Cards

_DIVISIBLE = 2 * 2_520  # into halves, and those among up to ten winners


class Race(NamedTuple):
    """Hands that are turned up with nothing left to bet, and cards still to come."""

    begins: WagerStep  # the last of the hand
    variant: Variant
    holes: dict[str, Cards]
    fields: tuple[tuple[int, ...], ...]  # for each pot, which of the holes can win it
    boards: Sequence[Cards]  # as they end
    dealt: int  # how many cards of each board were out when it began

    def chances(self, boards: Sequence[Cards]) -> list[dict[str, str]]:
        """For each pot, the share that each can expect with these cards out. Nothing once all of them are."""
        sizes = [len(board) for board in boards] + [0] * len(self.boards)
        starts = [board[: max(size, self.dealt)] for board, size in zip(self.boards, sizes, strict=False)]
        if all(len(start) == self.variant.full_board for start in starts):
            return []
        out = frozenset(card for start in starts for card in start)
        by_board = [_shares(self.variant, tuple(self.holes.values()), start, self.fields, out) for start in starts]
        names = list(self.holes)
        return [
            {
                names[hole]: _percent(sum(board[pot][hole] for board in by_board) / Fraction(len(starts)), all(starts))
                for hole in field
            }
            for pot, field in enumerate(self.fields)
        ]


def race_in(settlement: Settlement) -> Race | None:
    """None unless every hand left in was tabled in full: chances against a hidden hand would give it away."""
    replay, variant = settlement.replay, settlement.replay.variant
    if not (settlement.shown and variant and has_odds(variant) and replay.wagers):
        return None
    live = [player.name for player in replay.betting.live]
    last = replay.wagers[-1]
    behind = {wager.event.player: wager.stack for wager in replay.wagers}
    dealt = variant.board_before[min(last.street + 1, variant.last_street + 1)]
    if dealt == variant.full_board or sum(behind.get(name, 1) > 0 for name in live) > 1:
        return None
    if variant.discards and last.street < TURN:  # a discard may have been chosen after the all-in
        return None
    if not settlement.shown.keys() >= set(live):
        return None
    holes = {name: settlement.shown[name] for name in live}
    held = [card for hole in holes.values() for card in hole]
    is_whole = (len(CARD_IDS.keys() & {*held, *board}) == len(held) + variant.full_board for board in replay.boards)
    fields = tuple(tuple(at for at, name in enumerate(live) if name in pot.eligible) for pot in settlement.pots)
    if not (all(is_whole) and fields and all(fields)):
        return None
    return Race(last, variant, holes, fields, replay.boards, dealt)


@lru_cache(maxsize=8)  # two runs start alike
def _shares(
    variant: Variant, holes: tuple[Cards, ...], start: Cards, fields: tuple[tuple[int, ...], ...], out: frozenset[str]
) -> list[list[Fraction]]:
    """Of each pot's part for one board. The cards that are `out`, on any board, cannot come."""
    if len(start) < variant.full_board:
        weights = pot_weights(variant, holes, [start], fields, dead=out)
    else:
        weights = [[0] * len(holes) for _ in fields]
        for pot, field in enumerate(fields):
            for share in Showdown(variant, [start], 1).award(pot, _DIVISIBLE, {str(at): holes[at] for at in field}):
                weights[pot][int(share.player)] += share.amount
    return [[Fraction(weight, sum(of_pot)) for weight in of_pot] for of_pot in weights]


def _percent(share: Fraction, is_exact: bool) -> str:
    """Only what is certain reads as 0% or 100%."""
    percent = round(100 * share)
    if percent in (0, 100) and not (is_exact and share in (0, 1)):
        return ">99%" if percent else "<1%"
    return f"{percent}%"

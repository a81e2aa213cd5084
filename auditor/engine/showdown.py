"""Who wins each pot, and how much of it."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from auditor.engine.pots import split
from auditor.engine.ranking import high_hand, low_hand
from auditor.engine.variants import Variant

Cards = tuple[str, ...]


class Share(NamedTuple):
    player: str
    amount: int
    pot: int  # 0 is the main pot
    run: int = 1
    half: Literal["", "high", "low"] = ""
    hand: str = ""  # in words; empty if nobody contested the pot


class Showdown(NamedTuple):
    variant: Variant
    boards: Sequence[Cards]
    chip: int
    one_odd_chip_each: bool = True

    def award(self, pot: int, amount: int, hands: Mapping[str, Cards]) -> list[Share]:
        """Shares one pot among the `hands` that contest it, given from the button's left.

        The pot is cut by board, then into high and low, then among ties; each time the first takes the odd chip.
        """
        shares = []
        for run, (board, part) in enumerate(
            zip(self.boards, split(amount, len(self.boards), self.chip), strict=True), 1
        ):
            highs = {player: high_hand(hole, board, self.variant) for player, hole in hands.items()}
            best = min(highs.values())
            halves = [([player for player, high in highs.items() if high == best], str(best))]
            if self.variant.splits_low:
                lows = {player: low for player, hole in hands.items() if (low := low_hand(hole, board))}
                if lows:
                    lowest = min(lows.values(), key=lambda low: low.replace("A", "1"))
                    halves.append(
                        ([player for player, low in lows.items() if low == lowest], f"a {'-'.join(lowest)} low")
                    )
            names: list[Literal["", "high", "low"]] = ["high", "low"] if len(halves) == 2 else [""]
            for half, (winners, words), portion in zip(names, halves, split(part, len(halves), self.chip), strict=True):
                cuts = split(portion, len(winners), self.chip, one_each=self.one_odd_chip_each)
                shares += [Share(player, cut, pot, run, half, words) for player, cut in zip(winners, cuts, strict=True)]
        return shares

"""Who wins each pot, and how much of it."""

from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from auditor.engine.pots import Pot, split
from auditor.engine.ranking import ACE_LOW, RANKS, Cards, High, Ranking
from auditor.engine.up_cards import card_order
from auditor.engine.variants import Half, Variant


class Share(NamedTuple):
    player: str
    amount: int
    pot: int  # 0 is the main pot
    run: int = 1
    half: Half = ""
    hand: str = ""  # in words; empty if nobody contested the pot


def claimants(pot: Pot, mucked: Sequence[str]) -> Sequence[str]:
    """Those with a claim to the pot. If all of them mucked, the last to do so had already won it."""
    if not mucked:
        return pot.eligible
    return [name for name in pot.eligible if name not in mucked] or sorted(pot.eligible, key=mucked.index)[-1:]


class Showdown(NamedTuple):
    variant: Variant
    boards: Sequence[Cards]
    chip: int
    one_odd_chip_each: bool = True
    odd_chip_by_suit: bool = False  # to the highest card of the tied hands, and not by seat

    def award_pots(
        self, pots: Sequence[Pot], hands: Mapping[str, Cards], mucked: Sequence[str] = (), *, wait: bool = False
    ) -> list[list[Share]]:
        """The shares of each pot, or none for a pot that the known cards do not decide.

        `mucked` is in order. A claimant who is missing from `hands` loses to any who is there, unless the
        showdown can still `wait` for those cards.
        """
        awards = []
        for index, pot in enumerate(pots):
            names = claimants(pot, mucked)
            if len(names) == 1:
                awards.append([Share(names[0], pot.amount, index)])
                continue
            tabled = {name: hands[name] for name in names if name in hands}
            is_decided = tabled and self._can_rank(tabled) and not (wait and len(tabled) < len(names))
            awards.append(self.award(index, pot.amount, tabled) if is_decided else [])
        return awards

    def award(self, pot: int, amount: int, hands: Mapping[str, Cards]) -> list[Share]:
        """Shares one pot among the `hands` that contest it, given from the button's left.

        The pot is cut by board, then into high and low, then among ties; each time the first takes the odd chip.
        """
        shares = []
        parts = split(amount, len(self.boards), self.chip)
        for run, (board, part) in enumerate(zip(self.boards, parts, strict=True), 1):
            halves = self._best_hands(hands, board)
            for (half, winners, words), portion in zip(halves, split(part, len(halves), self.chip), strict=True):
                cuts = split(portion, len(winners), self.chip, one_each=self.one_odd_chip_each)
                shares += [
                    Share(player, cut, pot, run, half if len(halves) > 1 else "", words)
                    for player, cut in zip(winners, cuts, strict=True)
                ]
        return shares

    def _best_hands(self, hands: Mapping[str, Cards], board: Cards) -> list[tuple[Half, list[str], str]]:
        """For each ranking under which a hand qualifies: its half, the winners, and their hand in words."""
        halves = []
        for half, ranking in self.variant.rankings.items():
            values = {player: value for player, hole in hands.items() if (value := ranking(hole, board, self.variant))}
            if values:
                best = min(values.values())
                winners = [player for player, value in values.items() if value == best]
                if self.odd_chip_by_suit and len(winners) > 1:
                    top_cards = {player: self._top_cards(hands[player] + board, ranking) for player in winners}
                    winners.sort(key=top_cards.__getitem__, reverse=True)
                halves.append((half, winners, str(best)))
        return halves

    def _top_cards(self, cards: Cards, ranking: Ranking) -> list[tuple[int, int]]:
        """The five cards that play, from the highest down by rank and suit."""
        value = ranking(cards, (), self.variant)
        order = RANKS if isinstance(value, High) and value.ranks != "5432A" else ACE_LOW
        fives = (five for five in combinations(cards, 5) if ranking(five, (), self.variant) == value)
        return max(sorted((card_order(card, order) for card in five), reverse=True) for five in fives)

    def _can_rank(self, hands: Mapping[str, Cards]) -> bool:
        """Whether every board is complete, and no hand has a card twice."""
        size = self.variant.full_board
        return all(
            len(board) == size and len({*board, *hole}) == size + len(hole)
            for board in self.boards
            for hole in hands.values()
        )

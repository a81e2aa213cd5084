"""Compares the final stacks."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import combinations, groupby
from typing import NamedTuple

from pokerkit import State

from auditor.engine.betting import Betting
from auditor.engine.pots import Pot, build_pots, split, uncalled
from auditor.engine.ranking import Cards, Low, deuce_to_seven
from auditor.engine.showdown import Share, Showdown
from auditor.engine.variants import Variant
from tools.compare_engine.departures import Departure, Tally
from tools.compare_engine.setups import Setup


class Payout(NamedTuple):
    stacks: list[int]
    pots: int
    is_tied: bool  # in the main pot


def wheel_as_straight(hole: Cards, board: Cards, variant: Variant) -> Low:
    """Deuce-to-seven with A-5-4-3-2 just better than 6-5-4-3-2."""
    is_wheel = {card[0] for card in hole} == set("A2345")
    cards = tuple(card.replace("A", "6") for card in hole) if is_wheel else hole
    low = deuce_to_seven(cards, board, variant)
    sizes, ranks = low.strength
    return low._replace(strength=(sizes, (*ranks, not is_wheel)))


def final_stacks(setup: Setup, betting: Betting, departures: Collection[Departure] = ()) -> Payout:
    """By our engine, or by our engine made to depart from the rules in just these ways."""
    returned = uncalled(betting.players)
    pots = build_pots(betting.players, returned)
    stacks = Counter({player.name: player.stack for player in betting.players})
    stacks[returned[0]] += returned[1]
    variant = betting.variant
    if Departure.WHEEL in departures:
        variant = replace(variant, rankings={"": wheel_as_straight})
    showdown = Showdown(variant, [setup.board], 1, Departure.ODD_CHIPS not in departures)

    def award(amount: int, names: Sequence[str]) -> list[Share]:
        shares = showdown.award(0, amount, {name: setup.holes[int(name)] for name in names})
        if showdown.one_odd_chip_each:  # PokerKit cannot vouch for this
            for _, tied in groupby(shares, lambda share: share.half):
                cuts = [share.amount for share in tied]
                assert cuts == sorted(cuts, reverse=True) and cuts[0] - cuts[-1] <= 1
        return shares

    # PokerKit kills every hand that wins nothing before it cuts the pots.
    winners = {share.player for pot in pots for share in award(*pot)}
    pots = [Pot(amount, tuple(name for name in names if name in winners)) for amount, names in pots]
    if Departure.POTS_MERGED in departures:
        pots = [Pot(sum(pot.amount for pot in run), names) for names, run in groupby(pots, lambda pot: pot.eligible)]
    low = variant.rankings.get("low")
    lows = {name for name in winners if low and low(setup.holes[int(name)], setup.board, variant)}
    for amount, names in pots:
        if Departure.STRAY_LOW in departures and lows and lows.isdisjoint(names):
            amount, stray = split(amount, 2, 1)
            stacks.update(dict(zip(names, split(stray, len(names), 1, one_each=False), strict=True)))
        for share in award(amount, names):
            stacks[share.player] += share.amount
    tied = max(Counter(share.half for share in award(*pots[0])).values()) > 1
    return Payout([stacks[player.name] for player in betting.players], len(pots), tied)


def compare_payouts(setup: Setup, state: State, betting: Betting, tally: Tally) -> None:
    ours, pots, tied = final_stacks(setup, betting)
    assert sum(ours) == sum(setup.stacks)
    tally.update({"showdowns": len(betting.live) > 1, "with side pots": pots > 1, "with a tie": tied})
    possible = [Departure.ODD_CHIPS, Departure.POTS_MERGED, Departure.STRAY_LOW]
    if deuce_to_seven in betting.variant.rankings.values():
        possible.append(Departure.WHEEL)
    for departures in (chosen for count in range(4) for chosen in combinations(possible, count)):
        if final_stacks(setup, betting, departures).stacks == state.stacks:
            tally.update(departures)
            return
    assert ours == state.stacks, (ours, state.stacks)

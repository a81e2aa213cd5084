"""Shares of the prizes that are left, from the stacks. Exact until the last step, where odd cents are given out."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from math import comb

from auditor.league.results.payments import apportion

_MOST_SUBSETS = 5000  # twelve players who are all paid, or thirty with three paid


def by_chips(stacks: Sequence[int], prizes: Sequence[int]) -> list[int]:
    """Each gets the least that they are sure of, and the rest goes by chips. There is a prize, or 0, for each stack."""
    least = min(prizes)
    return [least + share for share in apportion(sum(prizes) - least * len(stacks), stacks)]


def by_icm(stacks: Sequence[int], prizes: Sequence[int]) -> list[int] | None:
    """None if there are too many players and prizes to work it out in a few seconds."""
    if sum(comb(len(stacks), above) for above in range(_paid_places(prizes))) > _MOST_SUBSETS:
        return None
    return apportion(sum(prizes), icm_equities(stacks, prizes))


def icm_equities(stacks: Sequence[int], prizes: Sequence[int]) -> list[Fraction]:
    """The Malmuth-Harville model: of those not yet placed, each takes the next place in proportion to their chips.

    That chance depends on who is placed above, and not on their order, so subsets are enough."""
    everyone = frozenset(range(len(stacks)))
    equities = [Fraction(0)] * len(stacks)
    chance_of_being_left = {everyone: Fraction(1)}
    for prize in prizes[: _paid_places(prizes)]:
        after: dict[frozenset[int], Fraction] = defaultdict(Fraction)
        for left, chance in chance_of_being_left.items():
            chance_per_chip = chance / sum(stacks[player] for player in left)
            for player in left:
                takes_place = chance_per_chip * stacks[player]
                equities[player] += takes_place * prize
                after[left - {player}] += takes_place
        chance_of_being_left = after
    return equities


def _paid_places(prizes: Sequence[int]) -> int:
    return max((place for place, prize in enumerate(prizes, 1) if prize), default=0)

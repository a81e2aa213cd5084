"""Cutting the chips into pots, and a pot into shares."""

from collections.abc import Mapping, Sequence
from itertools import accumulate, pairwise
from operator import attrgetter
from typing import NamedTuple

from auditor.engine.betting import Player

_WAGERED = attrgetter("wagered")


class Pot(NamedTuple):
    amount: int
    eligible: tuple[str, ...]  # from the button's left


def uncalled(players: Sequence[Player]) -> tuple[str, int]:
    """Who bet more than anyone matched, and by how much."""
    second, top = sorted(players, key=_WAGERED)[-2:]
    return top.name, top.wagered - second.wagered


def build_pots(players: Sequence[Player], returned: tuple[str, int], added: int = 0) -> list[Pot]:
    """The main pot, then each side pot. `returned` is the uncalled bet, which belongs to none of them.

    What the house `added` goes to the main pot.
    """
    if all(player.stack > 0 for player in players):
        amount = added - returned[1] + sum([p.wagered + p.ante + p.dead for p in players])
        return [Pot(amount, tuple([player.name for player in players if not player.folded]))]
    stakes = [(p, p.wagered + p.ante - (returned[1] if p.name == returned[0] else 0)) for p in players]
    top = max(stake for _, stake in stakes)
    # A player all-in for less cuts the pot there, even one whose hand was then folded.
    levels = sorted({top, *(stake for player, stake in stakes if player.stack <= 0)})
    pots: list[Pot] = []
    dead = added + sum(player.dead for player in players)
    for low, high in pairwise([0, *levels]):
        amount = dead + sum([min(stake, high) - low for _, stake in stakes if stake > low])
        eligible = tuple([p.name for p, stake in stakes if not p.folded and (stake >= high or p.stack > 0)])
        dead = 0
        if pots and not eligible:
            pots[-1] = Pot(pots[-1].amount + amount, pots[-1].eligible)
        elif amount or high == top:
            pots.append(Pot(amount, eligible))
    return pots


def rake_shares(pots: Sequence[Pot], rake: int, chip: int) -> list[int]:
    """Each pot's part of the rake, as a running total from the main pot outwards."""
    total = sum(pot.amount for pot in pots) or 1
    running = [
        (2 * rake * so_far + total * chip) // (2 * total * chip) * chip
        for so_far in accumulate(pot.amount for pot in pots)
    ]
    return [later - earlier for earlier, later in pairwise([0, *running[:-1], rake])]


def split(amount: int, ways: int, chip: int, *, one_each: bool = True) -> list[int]:
    """Equal shares in whole chips; what is left goes to the first shares."""
    if ways == 1:
        return [amount]
    each, left = divmod(amount, ways * chip)
    shares = [each * chip] * ways
    for index in range(ways):
        extra = min(left, chip) if one_each else left
        shares[index] += extra
        left -= extra
    return shares


def debts(balances: Mapping[str, int]) -> list[tuple[str, str, int]]:
    """Payer, payee and amount, largest first, for balances that are positive where a player is owed."""
    left = {player: amount for player, amount in balances.items() if amount}
    payments = []
    while left and min(left.values()) < 0 < max(left.values()):
        # Two who cancel exactly save a payment.
        owed = {amount: player for player, amount in reversed(left.items())}
        payer, payee = next(
            ((player, owed[-amount]) for player, amount in left.items() if amount < 0 and -amount in owed),
            (min(left, key=left.__getitem__), max(left, key=left.__getitem__)),
        )
        amount = min(-left[payer], left[payee])
        payments.append((payer, payee, amount))
        left[payer] += amount
        left[payee] -= amount
    return payments

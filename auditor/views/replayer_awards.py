"""Which pot and which board each of the log's awards is for, and what it leaves on the table."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from auditor.checks.findings import listed
from auditor.checks.hand.payments import pot_named
from auditor.checks.hand.winners import pot_name
from auditor.engine.showdown import Share
from auditor.replay.settlement import Settlement
from auditor.views.replayer_result import cards_that_play
from parser.events import Payment


class Award(NamedTuple):
    words: str  # such as "from the side pot on board 2 with a flush"
    cards: list[str]  # those that won it
    left: list[int]  # in each pot afterwards


def awards(settlement: Settlement, shares: Sequence[Share]) -> Iterator[Award]:
    """One for each award, in order. What the log does not say is taken from the `shares` that the award pays.

    An award that pays none of them is given a pot or a board only where that is beyond doubt.
    """
    replay = settlement.replay
    payments = [payment for payment in replay.payments if payment.kind == "collect"]
    names_boards = any(payment.run > 1 for payment in payments)
    unpaid, left = list(shares), [max(amount, 0) for amount in settlement.after_rake]
    for payment in payments:
        board = payment.run if names_boards else None
        paid = _shares_paid(payment, board, unpaid, replay.hand.chip)
        unpaid = [share for share in unpaid if share not in paid]
        pots = sorted({share.pot for share in paid}) or _evident_pots(payment, left)
        boards = [board] if board else sorted({share.run for share in paid if share.hand})
        words = [_from_pots(pots, len(left))]
        if boards and len(replay.boards) > 1:
            words.append("on both boards" if len(boards) == len(replay.boards) == 2 else _on_boards(boards))
        if len(halves := {share.half for share in paid}) == 1 and paid[0].half:
            words.append(f"for the {halves.pop()} half")
        if len(hands := {share.hand for share in paid}) == 1 and paid[0].hand:
            words.append(f"with {hands.pop()}")
        cards = [card for share in paid if share.hand for card in cards_that_play(settlement, share.player, share)]
        own = [index for index, pot in enumerate(settlement.pots) if payment.player in pot.eligible]
        left = _take(left, payment.amount, paid, [*pots, *own, *range(len(left))])
        yield Award(" ".join(words), list(dict.fromkeys(cards)), left)


def _shares_paid(payment: Payment, board: int | None, unpaid: Sequence[Share], chip: int) -> list[Share]:
    """A site pays a share at a time, or adds up those of a pot, a board, a half or the hand. Odd chips may differ."""
    theirs = [
        share
        for share in unpaid
        if share.player == payment.player and pot_named(payment) in (None, share.pot) and board in (None, share.run)
    ]
    groups = [
        [each for each in theirs if pot in (None, each.pot) and run in (None, each.run) and half in (None, each.half)]
        for share in theirs
        for pot, run, half in product((share.pot, None), (share.run, None), (share.half, None))
    ]

    def error(group: list[Share]) -> int:
        return abs(sum(share.amount for share in group) - payment.amount)

    closest = min(groups, key=error, default=[])
    return closest if error(closest) <= chip * len(closest) else []


def _evident_pots(payment: Payment, left: Sequence[int]) -> list[int]:
    """The pot that the log names, or the only one left, or the only one of just that size, or all that are left."""
    named = pot_named(payment)
    if named is not None:
        return [named] if named < len(left) else []
    unpaid = [index for index, amount in enumerate(left) if amount]
    if len(unpaid) == 1 or payment.amount == sum(left):
        return unpaid
    return [left.index(payment.amount)] if left.count(payment.amount) == 1 else []


def _from_pots(pots: Sequence[int], count: int) -> str:
    if count < 2:
        return "from the pot"
    if len(pots) == count:
        return "from both pots" if count == 2 else f"from all {count} pots"
    return f"from {listed(pot_name(index, count) for index in pots)}" if pots else "from the pots"


def _on_boards(boards: Sequence[int]) -> str:
    return f"on board{'s' if len(boards) > 1 else ''} {listed(map(str, boards))}"


def _take(pots: Sequence[int], amount: int, shares: Sequence[Share], order: Sequence[int]) -> list[int]:
    """Each share comes out of its own pot, and whatever was paid beyond them out of the pots in this `order`."""
    left = list(pots)
    for index, most in [*((share.pot, share.amount) for share in shares), *((index, amount) for index in order)]:
        taken = min(amount, most, left[index])
        left[index] -= taken
        amount -= taken
    return left

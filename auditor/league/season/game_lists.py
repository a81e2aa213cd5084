"""How far each game's own list of payments has been paid, whether line by line or through the season's list."""

from collections import Counter
from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from auditor.league.people import Person
from auditor.league.results.model import Payment, Result
from auditor.league.results.transfers import amount_due
from auditor.league.season.balances import Balances


class ListLine(NamedTuple):
    payment: Payment
    left: int  # to pay
    ticks: tuple[int, ...] = ()  # the numbers of the payments that were recorded for this very line


def game_lists(balances: Balances, results: Sequence[Result]) -> dict[str, list[ListLine]]:
    """By game. What was paid beyond a list, as before a correction, is a line of its own that pays it back."""
    counted = [result for result in results if result.game in balances.unpaid]
    square_on = _last_square(balances, counted)
    return {result.game: _lines(balances, result, square_on) for result in counted}


def _lines(balances: Balances, result: Result, square_on: dict[Person, date]) -> list[ListLine]:
    listed, unpaid = result.payments or [], balances.unpaid[result.game]
    pairs = {(each.payer, each.payee) for each in listed}
    paid_back = [each for each in unpaid if (each.payer, each.payee) not in pairs]
    tied = [each for each in balances.in_force if each.game == result.game]
    lines = []
    for payment in (*listed, *paid_back):
        payer, payee, _ = payment
        is_covered = square_on.get(payer, date.min) >= (result.day or date.max)
        ticks = [each.entry.number for each in tied if (each.payment.payer, each.payment.payee) == (payer, payee)]
        lines.append(ListLine(payment, 0 if is_covered else amount_due(unpaid, payer, payee), tuple(ticks)))
    return lines


def _last_square(balances: Balances, results: Sequence[Result]) -> dict[Person, date]:
    """The last night after which everyone was square, or a person was by payments that follow no game's own list."""
    if not balances.in_force:
        return {}
    if not balances.to_settle:
        return dict.fromkeys(balances.lines, date.max)
    paid_otherwise = {person for line in balances.unmatched for person in (line.payer, line.payee)}
    owed: Counter[Person] = Counter()
    square_on: dict[Person, date] = {}
    for night in sorted(
        {result.day for result in results if result.day} | {each.entry.day for each in balances.in_force}
    ):
        for payer, payee, amount in (line for each in results if each.day == night for line in each.payments or ()):
            owed.update({payer: -amount, payee: amount})
        for payer, payee, amount in (each.payment for each in balances.in_force if each.entry.day == night):
            owed.update({payer: amount, payee: -amount})
        candidates = paid_otherwise if any(owed.values()) else set(owed)
        square_on |= {person: night for person in candidates if not owed[person]}
    return square_on

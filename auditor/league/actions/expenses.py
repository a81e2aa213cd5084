"""Sharing what one player bought for the night."""

from collections.abc import Sequence

from auditor.errors import FloorcallError
from auditor.league.actions.declaring import declare
from auditor.league.league import League
from auditor.league.results.payments import can_share_expenses
from parser.money import exact


def share_expense(league: League, key: str, buyer: str, amount: int, what: str = "", among: Sequence[str] = ()) -> None:
    """It replaces what the same player paid for the same thing, and an amount of 0 only removes that."""
    (result,) = league.results([key], check=False)
    if amount and not can_share_expenses(result):
        raise FloorcallError(
            f"{result.label} has no payments in money to add an expense to.",
            advice="Declare its buy-in or chip value, and any open places, first.",
        )
    players = [player.person for player in result.players]
    person = league.people.find(buyer, players)
    expenses = [
        each.model_dump()
        for each in result.terms.expenses
        if each.what.casefold() != what.casefold() or league.people.called(each.paid_by, players) != [person]
    ]
    if amount:
        sharers = [league.people.find(name, players).key for name in among]
        expenses.append({"paid_by": person.key, "amount": exact(amount), "what": what, "among": sharers})
    elif len(expenses) == len(result.terms.expenses):
        raise FloorcallError(f'{person.name} has no expense "{what}" in this game.', command="Name it with --for.")
    declare(league, [key], terms={"expenses": expenses})

"""What the organiser can do for a season."""

from collections.abc import Sequence

from auditor.errors import FloorcallError
from auditor.league.actions.declaring import declare
from auditor.league.journal import append_entry
from auditor.league.league import League
from auditor.league.opening import WouldCorrectError, correct
from auditor.league.results.model import Result
from auditor.league.results.payments import can_share_expenses
from auditor.league.results.posting import snapshot
from parser.money import exact


def post(league: League, keys: Sequence[str], *, accept: bool = False, why: str = "", author: str = "") -> list[Result]:
    """Posts those that are not posted, and corrects those that would change. Returns both."""
    results = [result for result in league.results(keys, check=False) if result.pending or not result.posted_at]
    altered = [result for result in results if result.pending]
    if altered and not accept:
        raise WouldCorrectError(altered)
    for result in results:
        if result.unsettled:
            raise FloorcallError(f"{result.label}: {result.unsettled} Nothing was posted.")
        if not result.posted_at:
            append_entry(league.database, snapshot(result, why, author or league.settings.organiser))
    correct(league, altered, why, author)
    return results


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

"""What the organiser can do for a season."""

from collections.abc import Sequence
from datetime import date

from auditor.errors import FloorcallError
from auditor.league.book import Book
from auditor.league.journal import Paid, record
from auditor.league.model import FUND, Result
from auditor.league.opening import WouldCorrectError, correct
from auditor.league.season.money import Account, accounts
from auditor.league.season.posting import snapshot
from auditor.league.season.settings import Season


def post(book: Book, keys: Sequence[str], *, accept: bool = False, why: str = "", author: str = "") -> list[Result]:
    """Posts those that are not posted, and corrects those that would change. Returns both."""
    results = [result for result in book.results(keys, check=False) if result.pending or not result.posted_at]
    if (altered := [result for result in results if result.pending]) and not accept:
        raise WouldCorrectError(altered)
    for result in results:
        if result.unsettled:
            raise FloorcallError(f"{result.label}: {result.unsettled} Nothing was posted.")
        if not result.posted_at:
            record(book.database, snapshot(result, why, author))
    correct(book, altered, why, author)
    return results


def season_accounts(book: Book, season: Season, results: Sequence[Result] | None = None) -> list[Account]:
    named = {each.name: each for each in book.league.seasons}
    paid = [
        entry
        for entry in book.journal.of(Paid)
        if (named.get(entry.season) or book.league.season_on(entry.day)) == season
    ]
    return accounts(
        book.season_results(season) if results is None else results, paid, season, book.people, date.today()
    )


def mark_paid(
    book: Book, season: Season, payer: str, payee: str, amount: int | None, currency: str | None = None, note: str = ""
) -> Paid:
    """With no amount, as much as the one owes and the other is owed. A mistake is undone by a payment the other way."""
    found = {account.currency: account for account in season_accounts(book, season)}
    currency = currency if currency is not None else next(iter(found)) if len(found) == 1 else season.currency
    if not found:
        raise FloorcallError(f'Season "{season.name}" has no money to settle.')
    if currency not in found:
        choices = " or ".join(f'"{each}"' for each in found)
        raise FloorcallError(f'The money of season "{season.name}" is in {choices}. Say which with --currency.')
    balances = found[currency].balances
    one, other = (
        FUND if name.lower() in ("fund", FUND.name.lower()) else book.people.find(name) for name in (payer, payee)
    )
    amount = min(-balances.get(one, 0), balances.get(other, 0)) if amount is None else amount
    if amount <= 0 or one == other:
        raise FloorcallError(
            f"There is nothing for {one.name} to pay {other.name}. To record it all the same, give an amount above 0."
        )
    day = min(max(date.today(), season.starts), season.ends)
    entry = Paid(
        season=season.name, day=day, payer=one.key, payee=other.key, amount=amount, currency=currency, note=note
    )
    record(book.database, entry)
    return entry

"""What the organiser can do for a season."""

from collections.abc import Sequence
from datetime import date

from auditor.errors import FloorcallError
from auditor.league.journal import Paid, append_entry
from auditor.league.league import League
from auditor.league.opening import WouldCorrectError, correct
from auditor.league.people import Person
from auditor.league.results.model import FUND, Result
from auditor.league.results.posting import snapshot
from auditor.league.season.balances import Balances, balances_by_currency
from auditor.league.settings import Season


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


def season_balances(league: League, season: Season, results: Sequence[Result] | None = None) -> list[Balances]:
    named = {each.name: each for each in league.settings.seasons}
    paid = [
        entry
        for entry in league.journal.of(Paid)
        if (named.get(entry.season) or league.settings.season_on(entry.day)) == season
    ]
    if results is None:
        results = league.season_results(season)
    return balances_by_currency(results, paid, season, league.people, date.today())


def mark_paid(
    league: League,
    season: Season,
    payer: str,
    payee: str,
    amount: int | None,
    currency: str | None = None,
    note: str = "",
) -> Paid:
    """With no amount, as much as the one owes and the other is owed. A mistake is undone by a payment the other way."""
    balances = _balances_in(league, season, currency)
    one, other = _party(league, payer), _party(league, payee)
    if amount is None:
        owed = balances.balances
        amount = min(-owed.get(one, 0), owed.get(other, 0))
    if amount <= 0 or one == other:
        raise FloorcallError(
            f"There is nothing for {one.name} to pay {other.name}. To record it all the same, give an amount above 0."
        )
    day = min(max(date.today(), season.starts), season.ends)
    entry = Paid(
        season=season.name,
        day=day,
        payer=one.key,
        payee=other.key,
        amount=amount,
        currency=balances.currency,
        note=note,
    )
    append_entry(league.database, entry)
    return entry


def _balances_in(league: League, season: Season, currency: str | None) -> Balances:
    """With no currency, the only one, or else the season's own."""
    found = {each.currency: each for each in season_balances(league, season)}
    if not found:
        raise FloorcallError(f'Season "{season.name}" has no money to settle.')
    if currency is None:
        currency = next(iter(found)) if len(found) == 1 else season.currency
    if currency not in found:
        choices = " or ".join(f'"{each}"' for each in found)
        raise FloorcallError(f'The money of season "{season.name}" is in {choices}. Say which with --currency.')
    return found[currency]


def _party(league: League, name: str) -> Person:
    return FUND if name.lower() in (FUND.key, FUND.name.lower()) else league.people.find(name)

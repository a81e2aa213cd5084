"""Recording payments, and undoing them."""

from collections.abc import Sequence

from auditor.errors import FloorcallError
from auditor.league.journal import Paid, Unpaid, append_entry
from auditor.league.league import League
from auditor.league.people import Person
from auditor.league.results.model import FUND, Payment, Result
from auditor.league.results.posting import stored
from auditor.league.results.transfers import amount_due, less
from auditor.league.season.balances import Balances, earlier_seasons, season_balances, season_of_game
from auditor.league.settings import Season
from parser.money import format_money


def mark_paid(
    league: League,
    season: Season | None,
    payer: str,
    payee: str,
    amount: int | None,
    currency: str | None = None,
    note: str = "",
    *,
    again: bool = False,
) -> Paid:
    """With no amount, what the list has the one paying the other. With no season, the one whose list has that."""
    one, other = _party(league, payer), _party(league, payee)
    balances = None if season else _listing(league, one, other, amount, currency)
    balances = balances or balances_in(league, season or league.season(), currency)
    listed = amount_due(balances.to_settle, one, other)
    last = balances.just_paid(one, other)
    if last and not again and (amount == last.amount or (amount is None and not listed)):
        raise FloorcallError(
            f"{one.name} is already recorded as paying {other.name} {format_money(last.amount, last.currency)}, "
            f"as payment {last.number}. Nothing was changed.",
            command="If this is another payment, add --again, or --season for another season's debt.",
        )
    if amount is None:
        owed = balances.balances
        amount = listed or min(-owed.get(one, 0), owed.get(other, 0))
    if amount <= 0 or one == other:
        raise FloorcallError(
            f"There is nothing for {one.name} to pay {other.name}. To record it all the same, give an amount above 0."
        )
    return _record(league, balances, [Payment(one, other, amount)], note)[0]


def mark_settled(league: League, result: Result, note: str = "", *, again: bool = False) -> list[Paid]:
    """Records whatever is unpaid on the game's list."""
    balances = balances_of_game(league, result.game)
    due = balances.unpaid[result.game]
    if not again and (payers := may_have_paid(balances, due)):
        raise FloorcallError(
            f"Payments recorded for {payers[0].name} over the season may cover this game already. Nothing was changed.",
            command="`floorcall payments` lists them. If the game's own list was paid as well, add --again.",
        )
    return _record(league, balances, due, note, result.game)


def balances_of_game(league: League, key: str) -> Balances:
    season = season_of_game(league, key)
    found = season_balances(league, season) if season else []
    balances = next((each for each in found if key in each.unpaid), None)
    if balances is None:
        label = league.games[key].label if key in league.games else "That game"
        raise FloorcallError(
            f"{label} is in no season's balances, so it has nothing to settle.",
            advice="A game counts once it is in a season, has a buy-in or a chip value, and its payments are known.",
        )
    return balances


def may_have_paid(balances: Balances, due: Sequence[Payment]) -> list[Person]:
    """Those who owe less over the season than these lines of a game ask, having paid or been paid in other ways."""
    paid_otherwise = {person for line in balances.unmatched for person in (line.payer, line.payee)}
    return [
        payer
        for payer in dict.fromkeys(line.payer for line in due)
        if payer in paid_otherwise
        and -balances.balances.get(payer, 0) < sum(line.amount for line in due if line.payer == payer)
    ]


def tick_off(league: League, balances: Balances, seen: Sequence[Payment], game: str = "") -> list[Paid]:
    """Records lines of the season's list, or of a game's, provided that they are still due just as they were seen."""
    due = balances.unpaid[game] if game else balances.to_settle
    for payer, payee, amount in seen:
        if amount_due(due, payer, payee) != amount:
            raise FloorcallError(
                f"What {payer.name} has to pay {payee.name} has changed since this list was shown.",
                advice="Nothing was recorded. The list is now up to date.",
            )
    return _record(league, balances, seen, "", game)


def undo_payment(league: League, number: int, note: str = "") -> bool:
    """False if it was undone already."""
    if all(entry.number != number for entry in league.journal.of(Paid)):
        raise FloorcallError(f"There is no payment {number}.", command="`floorcall payments` gives their numbers.")
    if any(entry.payment == number for entry in league.journal.of(Unpaid)):
        return False
    append_entry(league.database, Unpaid(payment=number, note=note))
    return True


def _record(league: League, balances: Balances, made: Sequence[Payment], note: str, game: str = "") -> list[Paid]:
    left = balances.to_settle
    are_listed = all(amount <= amount_due(left, payer, payee) for payer, payee, amount in made)
    entries = []
    for payment in made:
        left = less(left, [payment])
        entry = Paid(
            season=balances.season.name,
            day=balances.last_night,
            game=game,
            payer=payment.payer.key,
            payee=payment.payee.key,
            amount=payment.amount,
            currency=balances.currency,
            left=stored(left) if are_listed else None,
            note=note,
        )
        entries.append(entry.model_copy(update={"number": append_entry(league.database, entry)}))
    return entries


def _listing(league: League, payer: Person, payee: Person, amount: int | None, currency: str | None) -> Balances | None:
    """The latest list that has this very payment, or else any between the two. One just paid counts, as a repeat."""
    latest = league.season()
    between = None
    for season in (latest, *reversed(earlier_seasons(league, latest))):
        found = [each for each in season_balances(league, season) if currency in (None, each.currency)]
        for balances in sorted(found, key=lambda each: each.currency != season.currency):
            last = balances.just_paid(payer, payee)
            amounts = {amount_due(balances.to_settle, payer, payee), last.amount if last else 0} - {0}
            if amounts and amount in (None, *amounts):
                return balances
            if amounts:
                between = between or balances
    return between


def balances_in(league: League, season: Season, currency: str | None) -> Balances:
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

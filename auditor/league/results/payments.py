"""From a result to money: prizes, bounties, rake given back, and a short list of payments that sums to zero."""

from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from math import floor, gcd

from auditor.engine.pots import debts
from auditor.league.people import Person
from auditor.league.results.model import FUND, Payment, PlayerResult, Result
from parser.money import CURRENCY_OF_SIGN, WHOLE, format_money


class UnsettledError(Exception):
    """Why the terms do not fit this game."""


def apportion(total: int, weights: Sequence[int | Fraction | Decimal]) -> list[int]:
    """Whole shares in proportion to the weights, or equal ones if there is no weight, adding up to exactly `total`."""
    parts = [Fraction(weight) for weight in weights] if any(weights) else [Fraction(1)] * len(weights)
    whole = sum(parts)
    return _rounded([total * part / whole for part in parts])


def _rounded(exact: Sequence[Fraction]) -> list[int]:
    """Rounds down, then gives what is left to the largest remainders, so that the sum is kept."""
    shares = [floor(each) for each in exact]
    by_remainder = sorted(range(len(exact)), key=lambda index: shares[index] - exact[index])
    for index in by_remainder[: round(sum(exact)) - sum(shares)]:
        shares[index] += 1
    return shares


def settle_cash(result: Result) -> None:
    """Whatever left the table, as rake or through a faulty hand, is given back, so the balances add up to zero."""
    players, terms = result.players, result.terms
    missing = -sum(player.net or 0 for player in players)
    weights = [player.rake_paid if terms.rake_back == "to those who paid it" else 1 for player in players]
    chip = gcd(WHOLE, result.rake, *(player.net or 0 for player in players)) // WHOLE * WHOLE or 1
    rake_back = [share * chip for share in apportion(result.rake // chip, weights)]
    rest = [share * chip for share in apportion((missing - result.rake) // chip, [1] * len(players))]
    if result.rake:
        result.notes.append(
            f"The site took {format_money(result.rake, result.unit)} in rake. It is given back {terms.rake_back}."
        )
    if missing != result.rake:
        result.notes.append(
            f"Beside the rake, the hands paid out {format_money(abs(missing - result.rake), result.unit)} "
            f"{'less' if missing > result.rake else 'more'} than went in. That is shared equally."
        )
    if terms.chip_value is None and result.unit not in CURRENCY_OF_SIGN.values():
        result.notes.append("No chip value has been declared, so the payments are in the log's own chips.")
    value = Fraction(terms.chip_value or 1)
    owed = [
        ((player.net or 0) + back + share) * value for player, back, share in zip(players, rake_back, rest, strict=True)
    ]
    for player, back, balance in zip(players, rake_back, _rounded(owed), strict=True):
        player.rake_back, player.balance = back, balance


def settle_tournament(result: Result, payout_weights: Sequence[int | Decimal] = ()) -> None:
    """Raises `UnsettledError` if the payouts or the chop do not add up to the pool."""
    players, terms = result.players, result.terms
    rebuy, add_on = (terms.buy_in if price is None else price for price in (terms.rebuy, terms.add_on))
    entries = sum(player.entries or 1 for player in players)
    for player in players:
        player.cost = (player.entries or 1) * terms.buy_in + player.rebuys * rebuy + player.add_ons * add_on
        player.prize = player.net = None
    if not result.whole_field:
        result.notes.append("The prizes cannot be worked out until everyone who played is known.")
        return
    pool = sum(player.cost or 0 for player in players) - entries * (terms.bounty + terms.fund)
    prizes = _prizes(result, pool, payout_weights)
    result.paid_places = sum(prize > 0 for prize in prizes)
    _award(result, prizes)
    # An entry that nobody knocked out keeps its own bounty.
    heads = [player.knockouts + (player.entries or 1) - player.knocked_out for player in players]
    for player, bounties in zip(players, apportion(entries * terms.bounty, heads), strict=True):
        player.bounties = bounties
        player.net = None if player.prize is None else player.prize + bounties - (player.cost or 0)
    if all(player.net is not None for player in players):
        result.fund = entries * terms.fund
        for player in players:
            player.balance = player.net


def _prizes(result: Result, pool: int, weights: Sequence[int | Decimal]) -> list[int]:
    terms, money = result.terms, result.currency
    if terms.payouts:
        if sum(terms.payouts) != pool:
            raise UnsettledError(
                f"The payouts add up to {format_money(sum(terms.payouts), money)}, "
                f"but the pool is {format_money(pool, money)}."
            )
        prizes = list(terms.payouts)
    elif terms.payout_percent or weights:
        prizes = apportion(pool, terms.payout_percent or weights)
    elif result.chop:
        prizes = [pool]
    else:
        result.notes.append("No payouts have been declared, so the winner takes the whole pool.")
        prizes = [pool]
    if any(prizes[len(result.players) :]):
        raise UnsettledError(f"The payouts are for {len(prizes)} places, but only {len(result.players)} played.")
    return prizes


def _award(result: Result, prizes: list[int]) -> None:
    """Tied players share the prizes of the places that they cover, and a chop replaces those of the top places."""
    by_place: dict[int, list[PlayerResult]] = {}
    for player in result.players:
        if player.person in result.chop:
            player.prize = result.chop[player.person]
        elif player.place:
            by_place.setdefault(player.place, []).append(player)
    if chopped := len(result.chop):
        agreed, due = sum(result.chop.values()), sum(prizes[:chopped])
        if agreed != due:
            money = result.currency
            raise UnsettledError(
                f"The chop adds up to {format_money(agreed, money)}, "
                f"but the top {chopped} places pay {format_money(due, money)}."
            )
        if by_place and min(by_place) <= chopped:
            raise UnsettledError(
                f"{by_place[min(by_place)][0].person.name} finished in the top {chopped}, and is not in the chop."
            )
    for place, tied in by_place.items():
        for player, prize in zip(
            tied, apportion(sum(prizes[place - 1 : place - 1 + len(tied)]), [1] * len(tied)), strict=True
        ):
            player.prize = prize
    if sum(player.prize or 0 for player in result.players) == sum(prizes):  # so those with no place yet won nothing
        for player in result.players:
            player.prize = player.prize or 0
    elif all(player.prize is not None for player in result.players):
        raise UnsettledError("The places leave a paid place empty, or fill one twice.")


def payments(balances: dict[Person, int]) -> list[Payment]:
    people: dict[str, Person] = {person.key: person for person in balances}
    owed: dict[str, int] = {person.key: balance for person, balance in balances.items()}
    return [Payment(people[payer], people[payee], amount) for payer, payee, amount in debts(owed)]


def list_payments(result: Result) -> None:
    if result.players and all(player.balance is not None for player in result.players):
        result.payments = payments(
            {player.person: player.balance or 0 for player in result.players} | {FUND: result.fund}
        )

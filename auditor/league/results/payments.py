"""From a result to balances that add up to zero, and a short list of payments that settles them."""

from collections.abc import Collection, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import partial
from math import floor, gcd

from auditor.league.people import People, Person
from auditor.league.results.model import FUND, Result
from auditor.league.results.notes import Note, NoteKind
from auditor.league.results.transfers import payments
from auditor.league.terms import Expense
from parser.money import WHOLE


def apportion(total: int, weights: Sequence[int | Fraction | Decimal]) -> list[int]:
    """Whole shares in proportion to the weights, or equal ones if there is no weight, adding up to exactly `total`."""
    parts = [Fraction(weight) for weight in weights] if any(weights) else [Fraction(1)] * len(weights)
    whole = sum(parts)
    return _rounded([total * part / whole for part in parts])


def share_equally(total: int, among: int) -> list[int]:
    return apportion(total, [1] * among)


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
    nets = [player.net or 0 for player in players]
    lost = -sum(nets) - result.rake
    chip = WHOLE if gcd(result.rake, *nets) % WHOLE == 0 else 1  # a game in whole chips is settled in whole chips
    weights = [player.rake_paid if terms.rake_back == "to those who paid it" else 1 for player in players]
    rake_back = apportion(result.rake // chip, weights)
    lost_back = share_equally(lost // chip, len(players))
    value = Fraction(terms.chip_value or 1)
    owed = [(net + (rake + rest) * chip) * value for net, rake, rest in zip(nets, rake_back, lost_back, strict=True)]
    for player, rake, balance in zip(players, rake_back, _rounded(owed), strict=True):
        player.rake_back = rake * chip
        player.balance = balance

    if result.rake:
        result.notes.append(Note(NoteKind.RAKE, amounts=[result.rake], unit=result.unit, setting=terms.rake_back))
    if lost:
        kind = NoteKind.PAID_OUT_LESS if lost > 0 else NoteKind.PAID_OUT_MORE
        result.notes.append(Note(kind, amounts=[abs(lost)], unit=result.unit))
    if result.in_chips:
        result.notes.append(Note(NoteKind.NO_CHIP_VALUE))


def can_share_expenses(result: Result) -> bool:
    return result.payments is not None and not result.in_chips


def give_payments(result: Result, people: People) -> None:
    """Shares the expenses, rounds, and lists who pays whom. There is no list until everyone's balance is known."""
    players, terms = result.players, result.terms
    result.first_order = [player.person.key for player in players]
    if not players or any(player.balance is None for player in players):
        return
    balances = {player.person: player.balance or 0 for player in players}
    for expense in terms.expenses:
        _share(expense, balances, result, people)
    if terms.round_to and any(balance % terms.round_to for balance in balances.values()):
        balances = _rounded_to(terms.round_to, balances)
        result.notes.append(Note(NoteKind.ROUNDED, amounts=[terms.round_to], unit=result.currency))
    for player in players:
        player.extras = balances[player.person] - (player.balance or 0)
        player.balance = balances[player.person]

    result.banker = find_banker(terms.banker, balances, people)
    if terms.banker and not result.banker:
        result.notes.append(Note(NoteKind.BANKER_UNKNOWN, setting=terms.banker))
    result.payments = payments(balances | {FUND: result.fund}, result.banker)
    parties = [*balances, result.banker] if result.banker else balances
    result.handles = {person: handle for person in parties if (handle := people.handle(person))}


def find_banker(name: str, players: Collection[Person], people: People) -> Person | None:
    """They need not have played."""
    if not name:
        return None
    found = people.called(name, players) or people.called(name, people.everyone())
    return found[0] if len(found) == 1 else None


def _share(expense: Expense, balances: dict[Person, int], result: Result, people: People) -> None:
    note = partial(Note, amounts=[expense.amount], unit=result.currency)
    if result.in_chips:
        result.notes.append(note(NoteKind.EXPENSE_IN_CHIPS))
        return
    named = []
    for name in (expense.paid_by, *expense.among):
        found = people.called(name, balances)
        if len(found) != 1:
            result.notes.append(note(NoteKind.EXPENSE_NOT_SHARED, setting=name))
            return
        named += found
    buyer, *among = named
    sharers = sorted(set(among or balances))
    balances[buyer] += expense.amount
    for person, share in zip(sharers, share_equally(expense.amount, len(sharers)), strict=True):
        balances[person] -= share
    result.notes.append(note(NoteKind.EXPENSE, [buyer], counts=[len(sharers)], setting=expense.what or "expenses"))


def _rounded_to(step: int, balances: dict[Person, int]) -> dict[Person, int]:
    """The fund keeps its exact share, so any odd part of that falls to whoever owes most."""
    odd = {min(balances, key=balances.__getitem__): sum(balances.values()) % step}
    steps = _rounded([Fraction(balance - odd.get(person, 0), step) for person, balance in balances.items()])
    return {person: count * step + odd.get(person, 0) for person, count in zip(balances, steps, strict=True)}

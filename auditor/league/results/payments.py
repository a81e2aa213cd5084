"""From a result to balances that add up to zero, and a short list of payments that settles them."""

from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from math import floor, gcd

from auditor.engine.pots import debts
from auditor.league.people import Person
from auditor.league.results.model import FUND, Payment, Result
from auditor.league.results.notes import Note, NoteKind
from parser.money import CURRENCY_OF_SIGN, WHOLE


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
    if terms.chip_value is None and result.unit not in CURRENCY_OF_SIGN.values():
        result.notes.append(Note(NoteKind.NO_CHIP_VALUE))


def payments(balances: dict[Person, int]) -> list[Payment]:
    people: dict[str, Person] = {person.key: person for person in balances}
    owed = {key: balances[person] for key, person in people.items()}
    return [Payment(people[payer], people[payee], amount) for payer, payee, amount in debts(owed)]


def list_payments(result: Result) -> list[Payment] | None:
    """None until everyone's balance is known."""
    if not result.players or any(player.balance is None for player in result.players):
        return None
    return payments({player.person: player.balance or 0 for player in result.players} | {FUND: result.fund})

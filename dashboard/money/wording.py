"""Payments in words."""

from collections.abc import Mapping

from auditor.league.people import Person
from auditor.league.results.model import Payment
from parser.money import format_money


def money(amount: int, currency: str) -> str:
    """A currency that has no sign is named, since a season may have several."""
    text = format_money(amount, currency)
    return f"{text} {currency}" if currency and text == format_money(amount) else text


def sentence(payment: Payment, currency: str, names: Mapping[Person, str], verb: str = "paid") -> str:
    """`names` tells namesakes apart."""
    payer, payee = (names.get(person, person.name) for person in (payment.payer, payment.payee))
    return f"{payer} {verb} {payee} {money(payment.amount, currency)}"

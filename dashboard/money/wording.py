"""Payments in words."""

from collections.abc import Mapping

from auditor.league.people import Person
from auditor.league.results.model import Payment
from parser.money import format_with_currency

money = format_with_currency  # since a season may have several currencies


def sentence(payment: Payment, currency: str, names: Mapping[Person, str], verb: str = "paid") -> str:
    """`names` tells namesakes apart."""
    payer, payee = (names.get(person, person.name) for person in (payment.payer, payment.payee))
    return f"{payer} {verb} {payee} {money(payment.amount, currency)}"

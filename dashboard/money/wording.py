"""Payments in words."""

from auditor.league.results.model import Payment
from parser.money import format_money


def money(amount: int, currency: str) -> str:
    """A currency that has no sign is named, since a season may have several."""
    text = format_money(amount, currency)
    return f"{text} {currency}" if currency and text == format_money(amount) else text


def sentence(payment: Payment, currency: str, verb: str = "paid") -> str:
    return f"{payment.payer.name} {verb} {payment.payee.name} {money(payment.amount, currency)}"

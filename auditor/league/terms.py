"""What a game is played for."""

from decimal import Decimal
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from auditor.rules.model import Percent
from auditor.settings_file import Amount, ClashError, Settings
from parser.money import CURRENCY_OF_SIGN


def _as_code(currency: str) -> str:
    code = CURRENCY_OF_SIGN.get(currency, currency.upper())
    return code if code in CURRENCY_OF_SIGN.values() else currency


class Expense(Settings):
    """Something that one player bought for the night."""

    paid_by: str
    amount: Amount
    what: Annotated[str, Field(max_length=100)] = ""
    among: tuple[str, ...] = ()  # who shares it, if not everyone who played


class Terms(Settings):
    currency: Annotated[str, Field(max_length=12), AfterValidator(_as_code)] = ""
    buy_in: Amount = 0  # includes the bounty and the fund's share
    rebuy: Amount | None = None  # the buy-in, if not given
    add_on: Amount | None = None
    bounty: Amount = 0
    fund: Amount = 0
    payouts: tuple[Amount, ...] = ()
    payout_percent: tuple[Percent, ...] = ()
    chip_value: Annotated[Decimal, Field(gt=0, le=10**6, decimal_places=8)] | None = None
    rake_back: Literal["to those who paid it", "in equal shares"] = "to those who paid it"
    banker: str = ""  # a name or an account
    round_to: Amount = 0
    expenses: tuple[Expense, ...] = ()

    @model_validator(mode="after")
    def _adds_up(self) -> Self:
        if self.payouts and self.payout_percent:
            raise ClashError("payouts", "give payouts or payout_percent, not both")
        if self.payout_percent and sum(self.payout_percent) != 100:
            raise ClashError("payout_percent", f"payout_percent adds up to {sum(self.payout_percent)}, not 100")
        if self.buy_in and self.bounty + self.fund > self.buy_in:
            raise ClashError("bounty", "the bounty and the fund's share come out of the buy-in, and are larger than it")
        return self

    def updated(self, later: "Terms") -> "Terms":
        """These terms, with whatever `later` sets in their place."""
        changes = {name: getattr(later, name) for name in later.model_fields_set}
        if changes.keys() & {"payouts", "payout_percent"}:
            changes = {"payouts": (), "payout_percent": ()} | changes
        return self.model_copy(update=changes)


NO_TERMS = Terms.model_construct()  # unvalidated, since building the validator is slow

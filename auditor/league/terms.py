"""What a game is played for."""

from decimal import Decimal
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from auditor.rules.model import Percent
from auditor.settings_file import Amount, ClashError, Settings
from parser.money import CURRENCY_OF_SIGN

WAYS_TO_PAY = ("payouts", "payout_percent", "payouts_by_field")


def _as_code(currency: str) -> str:
    code = CURRENCY_OF_SIGN.get(currency, currency.upper())
    return code if code in CURRENCY_OF_SIGN.values() else currency


class Expense(Settings):
    """Something that one player bought for the night."""

    paid_by: str
    amount: Amount
    what: Annotated[str, Field(max_length=100)] = ""
    among: tuple[str, ...] = ()  # who shares it, if not everyone who played


def _checked_table(table: dict[int, tuple[Decimal, ...]]) -> dict[int, tuple[Decimal, ...]]:
    for players, shares in table.items():
        if sum(shares) != 100:
            raise ValueError(f"the payouts for {players} players add up to {sum(shares)}%, not 100%")
        if len(shares) > players:
            raise ValueError(f"the payouts for {players} players are for {len(shares)} places")
    return dict(sorted(table.items()))


# Each row is for fields of at least that many players.
PayoutsByField = Annotated[dict[int, tuple[Percent, ...]], AfterValidator(_checked_table)]


class Terms(Settings):
    currency: Annotated[str, Field(max_length=12), AfterValidator(_as_code)] = ""
    buy_in: Amount = 0  # includes the bounty and the fund's share
    rebuy: Amount | None = None  # the buy-in, if not given
    add_on: Amount | None = None
    bounty: Amount = 0
    fund: Amount = 0
    payouts: tuple[Amount, ...] = ()
    payout_percent: tuple[Percent, ...] = ()
    payouts_by_field: PayoutsByField = Field(default_factory=dict)
    chip_value: Annotated[Decimal, Field(gt=0, le=10**6, decimal_places=8)] | None = None
    rake_back: Literal["to those who paid it", "in equal shares"] = "to those who paid it"
    banker: str = ""  # a name or an account
    round_to: Amount = 0
    expenses: tuple[Expense, ...] = ()

    @model_validator(mode="after")
    def _adds_up(self) -> Self:
        if self.payouts and self.payout_percent:
            raise ClashError("payouts", "give payouts or payout_percent, not both")
        if self.payouts_by_field and (self.payouts or self.payout_percent):
            raise ClashError("payouts_by_field", "give payouts_by_field or one list of payouts, not both")
        if self.payout_percent and sum(self.payout_percent) != 100:
            raise ClashError("payout_percent", f"payout_percent adds up to {sum(self.payout_percent)}, not 100")
        if self.buy_in and self.bounty + self.fund > self.buy_in:
            raise ClashError("bounty", "the bounty and the fund's share come out of the buy-in, and are larger than it")
        return self

    @property
    def has_payouts(self) -> bool:
        return any(getattr(self, name) for name in WAYS_TO_PAY)

    def percent_for(self, players: int) -> tuple[Decimal, ...]:
        """The shares of the pool in a field of this size. Empty if none are given for it."""
        fitting = [shares for least, shares in self.payouts_by_field.items() if least <= players]
        return fitting[-1] if fitting else self.payout_percent

    def updated(self, later: "Terms") -> "Terms":
        """These terms, with whatever `later` sets in their place."""
        changes = {name: getattr(later, name) for name in later.model_fields_set}
        if changes.keys() & WAYS_TO_PAY:
            changes = {name: getattr(NO_TERMS, name) for name in WAYS_TO_PAY} | changes
        return self.model_copy(update=changes)


NO_TERMS = Terms.model_construct()  # unvalidated, since building the validator is slow

"""The steps of a replay: what happened at the table, each with the event that tells of it."""

from dataclasses import dataclass
from typing import Literal

from auditor.engine.betting import Options
from parser.events import Action, Board, Cards, Draw, Holding, Mark, Outcome, Payment, Post

Turn = Literal["", "early", "again", "folded", "all-in"]  # how an action was out of turn


@dataclass(slots=True)
class WagerStep:
    """A post, or an action."""

    event: Post | Action
    street: int
    paid: int
    to: int  # the player's total for the round afterwards
    stack: int  # what they can still put in afterwards, which a cap may keep below their chips
    options: Options | None = None  # what the player could do; None for a post
    turn: Turn = ""
    skipped: tuple[str, ...] = ()  # who had to act first
    ante: int = 0  # the part of `paid` that is an ante of their own
    dead: int = 0  # and the part that buys no share of the pot

    @property
    def is_all_in(self) -> bool:
        return self.stack <= 0 < self.paid

    @property
    def verb(self) -> str:
        """What an action's chips did, however the site worded it; or the kind of a post."""
        if self.options is None or self.event.kind == "fold":
            return self.event.kind
        if self.to > self.options.bet:
            return "raise" if self.options.bet else "bet"
        return "call" if self.paid else "check"


@dataclass(slots=True)
class BoardStep:
    """Community cards are dealt."""

    event: Board
    street: int  # the one that these cards belong to
    before: Cards  # that board as it stood
    live: int  # how many players had not folded
    betting_over: bool
    after_award: bool


@dataclass(slots=True)
class HoldingStep:
    """A player is dealt cards, or shows, mucks or discards them."""

    event: Holding
    street: int
    board: Cards  # the one that the line's description speaks of
    late: bool  # after the hand had ended
    up: Cards = ()  # those of a deal's cards that land face up
    held: Cards = ()  # in a draw game, all that the player is known to have after a deal


@dataclass(slots=True)
class PaymentStep:
    """Chips move without a bet: a returned bet, an award, a cash-out, insurance, a bounty or the site's addition.

    The event is an `Outcome` where only the summary tells of the payment.
    """

    event: Payment | Outcome
    street: int
    gains: dict[str, int]  # by player; negative for one who pays
    to_pot: int = 0  # negative for what leaves it


@dataclass(slots=True)
class RoundStep:
    """A round of betting begins with no community cards."""

    event: Mark
    street: int
    live: int  # how many players had not folded
    betting_over: bool
    after_award: bool


@dataclass(slots=True)
class DrawStep:
    """A player changes cards, or stands pat."""

    event: Draw
    street: int
    held: Cards  # the cards that they are known to have kept


Step = WagerStep | BoardStep | HoldingStep | PaymentStep | RoundStep | DrawStep


def gains_from(payment: Payment) -> dict[str, int]:
    """What a payment adds to each stack."""
    if payment.kind == "bounty_paid":
        if payment.other == payment.player:
            return {}
        return {payment.player: -payment.amount, payment.other: payment.amount}
    if payment.kind == "insurance_paid":
        return {payment.player: -payment.amount}
    if payment.kind in ("bounty_collected", "pot_added"):  # the first only restates the bounties paid
        return {}
    return {payment.player: payment.amount}

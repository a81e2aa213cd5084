"""Asks what a game was played for, when neither its log, its season nor the organiser has said."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Any

from auditor.league.games import LeagueGame
from auditor.league.journal import Declaration
from auditor.league.results.evidence import PLAY_MONEY
from auditor.league.results.model import Result
from auditor.league.results.payments import apportion
from auditor.league.results.question import Question, QuestionKind
from auditor.league.terms import WAYS_TO_PAY, Terms
from parser.money import WHOLE, format_money, format_number, format_with_currency

# What carries over from one game of a kind to the next.
_STAKES = {
    "cash": ("currency", "chip_value"),
    "tournament": ("currency", "buy_in", "rebuy", "add_on", "bounty", "fund", *WAYS_TO_PAY),
}
_EXAMPLES = {"cash": "--chip-value 0.01 --currency USD", "tournament": "--buy-in 20 --payouts 70%/30% --currency USD"}


def states_stakes(game: LeagueGame) -> bool:
    """A buy-in of 0 is an answer too."""
    if game.season and game.season.points_only:
        return True
    return game.states("chip_value" if game.kind == "cash" else "buy_in")


def terms_question(result: Result, game: LeagueGame, last: LeagueGame | None) -> Question | None:
    """`last` is the latest game of its kind before it whose stakes are stated."""
    if result.unsettled:
        return _payouts_question(result)
    if states_stakes(game) or _is_in_money(result):
        return None
    if last:
        stakes = {name: getattr(last.terms, name) for name in _STAKES[result.kind]}
        stakes |= _fitting_payouts(last.terms, result)
        evidence = f"That is what the last such game was played for: {last.label}."
    elif result.currency == PLAY_MONEY:
        stakes = {}
        evidence = "The log is in play money. It cannot say whether the players had real money on the game too."
    elif result.kind == "cash" and any((player.net or 0) % WHOLE for player in result.players):
        stakes = {"chip_value": Decimal(1)}
        evidence = "The log counts in cents, as a game for money does."
    else:
        stakes = {}
        evidence = "The log does not say what was at stake, and there is no season or earlier game to go by."
    terms = Terms.model_construct(**stakes)
    return Question(
        kind=QuestionKind.TERMS,
        text="What was a chip worth?" if result.kind == "cash" else "What was it played for?",
        evidence=(evidence,),
        suggestion=stakes_in_words(terms, result),
        answer=(Declaration(games=(game.key,), terms=terms),) if stakes else (),
        otherwise=f"floorcall declare {game.key} {_EXAMPLES[result.kind]}",
        hangs=("money",) if terms.buy_in or result.kind == "cash" else (),
    )


def _is_in_money(result: Result) -> bool:
    """The log or a results file gives the money itself."""
    if result.kind == "cash":
        return not result.in_chips
    stated = any(player.cost is not None or player.prize is not None for player in result.players)
    return stated and result.currency != PLAY_MONEY


def _payouts_question(result: Result) -> Question | None:
    payouts = _fitting_payouts(result.terms, result)
    if not payouts:
        return None
    terms = Terms.model_construct(**payouts)
    return Question(
        kind=QuestionKind.TERMS,
        text="How was the pool shared?",
        evidence=(str(result.unsettled),),
        suggestion=f"In the same proportions, as far as the field allows: {_payouts(terms, result)}.",
        answer=(Declaration(games=(result.game,), terms=terms),),
        otherwise=f"floorcall declare {result.game} --payouts 70%/30%",
        hangs=("money",),
        subject="payouts",
    )


def _fitting_payouts(terms: Terms, result: Result) -> dict[str, Any]:
    """Payouts in the same proportions that fit this field and any pool. Empty if no change is called for."""
    shares: Sequence[int | Decimal] = terms.payouts or terms.payout_percent
    if result.kind == "cash" or not shares:
        return {}
    if len(shares) > result.field_size:
        shares = shares[: max(result.field_size - 1, 1)]
    elif not terms.payouts or _pays_out_the_pool(terms, result):
        return {}
    return {"payouts": (), "payout_percent": tuple(map(Decimal, apportion(100, shares)))}


def _pays_out_the_pool(terms: Terms, result: Result) -> bool:
    if any(player.rebuys or player.add_ons for player in result.players):
        return False
    return sum(terms.payouts) == result.entries * (terms.buy_in - terms.bounty - terms.fund)


def stakes_in_words(terms: Terms, result: Result) -> str:
    currency = terms.currency or result.terms.currency
    unnamed = "" if currency else " No currency is set."
    if terms.chip_value:
        return f"One chip was worth {terms.chip_value.normalize():f} {currency}".rstrip() + f".{unnamed}"
    if not terms.buy_in:
        return "No money: the result stays in chips." if result.kind == "cash" else "No money."
    amounts = {"Buy-in": terms.buy_in, "rebuy": terms.rebuy, "add-on": terms.add_on, "bounty": terms.bounty}
    parts = [f"{name} {format_with_currency(amount, currency)}" for name, amount in amounts.items() if amount]
    if payouts := _payouts(terms, result):
        parts.append(f"payouts {payouts}")
    return f"{', '.join(parts)}.{unnamed}"


def _payouts(terms: Terms, result: Result) -> str:
    amounts = [format_money(amount, terms.currency) for amount in terms.payouts]
    return "/".join(amounts or [f"{format_number(percent)}%" for percent in terms.percent_for(result.field_size)])

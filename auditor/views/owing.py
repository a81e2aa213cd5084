"""Whether a game leaves the players anything to pay each other, in the words that every page and text uses."""

from enum import Enum, auto

from auditor.league.people import distinct_names
from auditor.league.results.evidence import PLAY_MONEY
from auditor.league.results.model import Result
from auditor.league.results.notes import some_of
from auditor.league.results.question import QuestionKind
from auditor.league.season.balances import is_for_money
from parser.money import CURRENCY_OF_SIGN, format_money


class Owing(Enum):
    LISTED = auto()  # the players pay each other, by the result's payments
    PLACES_UNKNOWN = auto()
    STAKES_UNKNOWN = auto()
    PAID_BY_SITE = auto()
    NO_MONEY = auto()


def owing(result: Result) -> Owing:
    if is_for_money(result):
        return Owing.PLACES_UNKNOWN if result.payments is None else Owing.LISTED
    if _is_real_money(result):
        return Owing.PAID_BY_SITE
    is_asked = any(question.kind == QuestionKind.TERMS for question in result.questions)
    has_prizes = result.currency != PLAY_MONEY and any(player.prize for player in result.players)
    if not result.stakes_stated and (is_asked or has_prizes or result.may_go_on):
        return Owing.STAKES_UNKNOWN
    return Owing.NO_MONEY


def _is_real_money(result: Result) -> bool:
    """Until the organiser gives a buy-in, only the site can have stated what an entry cost."""
    if result.kind == "cash":
        return result.unit in CURRENCY_OF_SIGN.values()
    entered = [player for player in result.players if player.cost is not None]
    return result.currency != PLAY_MONEY and any(player.cost or player.prize for player in entered)


def why_no_list(result: Result) -> str:
    """Why the game has no payments to make; empty if it has a list of them."""
    price = "chip value" if result.kind == "cash" else "buy-in"
    nothing = "nothing else" if result.ruled_payments or result.unruled_debts else "nothing"
    return {
        Owing.LISTED: "",
        Owing.PLACES_UNKNOWN: "Who pays whom is not known until the game has all its places and prizes.",
        Owing.STAKES_UNKNOWN: f"What is owed is not known until the game has a {price}.",
        Owing.PAID_BY_SITE: f"The site itself moved the money, so {nothing} is owed between the players.",
        Owing.NO_MONEY: f"The game has no {price}, so there is no money to pay.",
    }[owing(result)]


def payment_remarks(result: Result) -> list[str]:
    """To stand beside the payments, or in their place."""
    remarks = (_ruled_payments(result), unruled_remark(result), why_no_list(result))
    return [remark for remark in remarks if remark]


def _ruled_payments(result: Result) -> str:
    """The site knows nothing of a ruling, so the players have that to settle."""
    if owing(result) != Owing.PAID_BY_SITE or not result.ruled_payments:
        return ""
    names = distinct_names(result.parties)
    lines = [
        f"{names[payer]} pays {names[payee]} {format_money(amount, result.currency)}"
        for payer, payee, amount in result.ruled_payments
    ]
    return f"As ruled: {'; '.join(lines)}."


def unruled_remark(result: Result) -> str:
    if not result.unruled_debts:
        return ""
    names = distinct_names(result.parties.union(*((debt.payer, debt.payee) for debt in result.unruled_debts)))
    in_chips = " in chips" if result.in_chips or result.terms.chip_value not in (None, 1) else ""
    debts = [
        f"{names[debt.payer]} owes {names[debt.payee]} {format_money(debt.chips, result.unit)}{in_chips}"
        + (f" from hand {debt.number}" if debt.number else "")
        for debt in result.unruled_debts
    ]
    return f"Left out of the payments until the organiser rules on it: {some_of(debts)}."


def how_to_settle(result: Result) -> str:
    """For the organiser of a game that has no list of payments."""
    terms = "a chip value of 1 and a currency" if result.kind == "cash" else "a buy-in and payouts"
    if owing(result) == Owing.PAID_BY_SITE:
        return f"To settle the whole game privately instead, give it {terms}."
    if owing(result) == Owing.STAKES_UNKNOWN and result.kind == "tournament":
        return "Give it a buy-in of 0 if the players pay each other nothing."
    return ""

"""Asks who gets the rake back, when that moves money between the players and nobody has said."""

from auditor.league.games import LeagueGame
from auditor.league.journal import Declaration
from auditor.league.results.model import Result
from auditor.league.results.question import Question, QuestionKind
from auditor.league.terms import Terms
from parser.money import format_money, format_with_currency


def rake_question(result: Result, game: LeagueGame) -> Question | None:
    """A result that was posted has been agreed to as it stands."""
    value = result.terms.chip_value
    if result.kind != "cash" or not result.rake or not value or game.postings or game.states("rake_back"):
        return None
    worth = format_with_currency(round(result.rake * value), result.currency)
    way = result.terms.rake_back
    return Question(
        kind=QuestionKind.RAKE,
        text="Who gets the rake back?",
        evidence=(
            f"The site took {format_money(result.rake, result.unit)} out of the pots as rake, which is worth {worth}.",
            "The players pay only each other, so it has to go back to them for the payments to add up.",
        ),
        suggestion=f"Give it back {way}.",
        answer=(Declaration(games=(game.key,), terms=Terms(rake_back=way)),),
        otherwise=f"floorcall declare {game.key} --rake-equally",
        hangs=("money",),
    )

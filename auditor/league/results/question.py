"""What the logs cannot say about a game, put to the organiser with a suggested answer."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

from auditor.league.journal import AnyEntry

Figures = Literal["places", "points", "money"]  # money is nets, prizes, balances and payments
ALL_FIGURES: tuple[Figures, ...] = ("places", "points", "money")


class QuestionKind(StrEnum):
    """In the order in which they are answered, since an answer can change the questions after it."""

    OVER = "over"
    ONE_GAME = "one-game"
    PEOPLE = "people"
    FIELD = "field"
    PLACES = "places"
    CHIPS = "chips"
    TERMS = "terms"
    RAKE = "rake"

    @property
    def turn(self) -> int:
        return list(QuestionKind).index(self)


@dataclass(frozen=True)
class Question:
    kind: QuestionKind
    text: str
    evidence: tuple[str, ...]
    suggestion: str  # the suggested answer, in words
    answer: tuple[AnyEntry, ...]  # what accepting it adds to the journal; with none, the figures stand as they are
    otherwise: str  # the command that gives another answer
    hangs: tuple[Figures, ...]  # the figures that are provisional while it is open
    subject: str = ""  # tells it from others of its kind; a closed question is asked again when this changes

    @property
    def key(self) -> str:
        return f"{self.kind}:{self.subject}"

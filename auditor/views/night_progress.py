"""How far each night has come on its way from logs to paid."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Literal

from auditor.league.actions.answering import Asked, open_questions
from auditor.league.league import League
from auditor.league.results.model import Result
from auditor.league.season.balances import is_for_money
from auditor.verdict import Verdict
from auditor.views.owing import Owing, owing
from auditor.views.payments import progress
from auditor.views.verdict import Verdicts
from auditor.views.wording import count

Step = Literal["logs", "questions", "verdict", "share", "payments"]


@dataclass(frozen=True, kw_only=True)
class NightProgress:
    day: date | None
    results: list[Result]
    verdict: Verdict
    questions: list[Asked]  # in the order in which to answer them
    paid: int
    payments: int

    @property
    def unposted(self) -> list[Result]:
        return [result for result in self.results if not result.posted_at]

    @property
    def to_correct(self) -> list[Result]:
        return [result for result in self.results if result.pending]

    @property
    def debts_to_rule_on(self) -> int:
        """To post a game with a debt unruled is to let it rest."""
        return sum(len(result.unruled_debts) for result in self.unposted)

    @property
    def for_money(self) -> list[Result]:
        return [result for result in self.results if is_for_money(result)]

    @property
    def steps(self) -> dict[Step, tuple[bool, str]]:
        """Whether each is done, and a few words on where it stands."""
        hands, questions = self.verdict.hands, len(self.questions)
        # A verdict that is not clean is done with once the organiser has posted the night all the same.
        is_accepted = self.verdict.name == "clean" or not (self.unposted or self.to_correct)
        return {
            "logs": (True, count(hands, "hand") if hands else "No log"),
            "questions": (not questions, f"{questions} open" if questions else "None open"),
            "verdict": (is_accepted and not questions, self.verdict.headline.capitalize()),
            "share": (not (self.unposted or self.to_correct), self._posting),
            "payments": self._paying,
        }

    @property
    def next_step(self) -> tuple[Step, str] | None:
        """What the organiser has still to do first, if anything."""
        if self.verdict.may_go_on:
            return "questions", "Say when the game is over"
        if self.questions:
            return "questions", f"Answer {count(len(self.questions), 'question')}"
        if self.debts_to_rule_on:
            return "verdict", f"Rule on {count(self.debts_to_rule_on, 'debt')}"
        if self.to_correct:
            return "share", "Look at a correction"
        if self.unposted:
            return "share", "Post the results"
        if any(owing(result) == Owing.STAKES_UNKNOWN for result in self.results):
            return "payments", "Say what it was played for"
        is_paid, _ = self._paying
        return None if is_paid else ("payments", "Tick off the payments")

    @property
    def _posting(self) -> str:
        if self.to_correct:
            return "To correct"
        if 0 < len(self.unposted) < len(self.results):
            return "Partly posted"
        return "Not posted" if self.unposted else "Posted"

    @property
    def _paying(self) -> tuple[bool, str]:
        states = set(map(owing, self.results))
        if states & {Owing.PLACES_UNKNOWN, Owing.STAKES_UNKNOWN}:
            return False, "Not known yet"
        if self.debts_to_rule_on and states != {Owing.NO_MONEY}:
            return False, "Awaits a ruling"
        if self.payments:
            return self.paid == self.payments, f"{self.paid} of {self.payments} paid"
        if any(result.payments for result in self.for_money):  # a night in no season has no balances to pay into
            return False, "Not started"
        by_site = [result for result in self.results if owing(result) == Owing.PAID_BY_SITE]
        if self.questions and len(by_site) < len(self.results):
            return False, "Not known yet"
        if any(result.ruled_payments for result in by_site):
            return True, "Only as ruled"
        return True, "Paid by the site" if by_site else "None due"


def nights_progress(league: League, of_nights: Sequence[Collection[str]]) -> list[NightProgress]:
    """For each night's keys. They are read together, which takes little longer than one night."""
    keys = {key for night in of_nights for key in night}
    results = league.results(keys)
    verdicts = Verdicts(league, keys, results)
    return [_night(league, [each for each in results if each.game in night], verdicts) for night in of_nights]


def _night(league: League, results: list[Result], verdicts: Verdicts) -> NightProgress:
    counts = [progress(league, result) for result in results if is_for_money(result)]
    return NightProgress(
        day=results[0].day,
        results=results,
        verdict=verdicts.of_night([result.game for result in results]),
        questions=sorted(open_questions(results), key=lambda asked: asked.question.kind.turn),
        paid=sum(paid for paid, _ in counts),
        payments=sum(total for _, total in counts),
    )

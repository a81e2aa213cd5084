"""Accepting and declining the suggested answers to open questions."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from auditor.league.declared import bring_into_line
from auditor.league.journal import Closed, Merge, append_entry
from auditor.league.league import League
from auditor.league.results.model import Result
from auditor.league.results.question import Question, QuestionKind


class Asked(NamedTuple):
    result: Result
    question: Question

    @property
    def identity(self) -> tuple[str, str]:
        """A question about several games, or about people, is the same one whichever game it is met in."""
        is_shared = self.question.kind in (QuestionKind.ONE_GAME, QuestionKind.PEOPLE)
        return "" if is_shared else self.result.game, self.question.key


def open_questions(results: Iterable[Result]) -> list[Asked]:
    """Each once, under the first game that raises it."""
    found: dict[tuple[str, str], Asked] = {}
    for result in results:
        for question in result.questions:
            asked = Asked(result, question)
            found.setdefault(asked.identity, asked)
    return list(found.values())


def accept_suggestions(league: League, keys: Sequence[str], only: Collection[Asked] | None = None) -> list[Asked]:
    """One kind at a time, each worked out afresh from the answers so far. Returns what was accepted.

    Without `only`, that includes the questions that those answers raise.
    """
    parts = [part for key in keys for part in league.games[key].part_keys]
    wanted = None if only is None else {asked.identity for asked in only}
    accepted: dict[tuple[str, str], Asked] = {}
    while True:
        results = league.results(league.holding([league.game_of(part) for part in parts]), check=False)
        due = [
            asked
            for asked in open_questions(results)
            if asked.identity not in accepted and (wanted is None or asked.identity in wanted)
        ]
        if not due:
            return list(accepted.values())
        first = min(asked.question.kind.turn for asked in due)
        for asked in due:
            if asked.question.kind.turn == first:
                accepted[asked.identity] = asked
                for entry in asked.question.answer or [Closed(game=asked.result.game, question=asked.question.key)]:
                    append_entry(league.database, entry)
        bring_into_line(league.database, league.settings.players)
        league = league.reopened()


def decline_suggestion(league: League, asked: Asked) -> None:
    """The figures stand as they are, and the question is not asked again."""
    not_one = tuple(entry.accounts for entry in asked.question.answer if isinstance(entry, Merge))
    append_entry(league.database, Closed(game=asked.result.game, question=asked.question.key, not_one=not_one))

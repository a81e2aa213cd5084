"""Accepting and declining the suggested answers to open questions."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field

from auditor.errors import FloorcallError
from auditor.league.declared import bring_into_line
from auditor.league.games import game_label
from auditor.league.journal import AnyEntry, Closed, Merge, append_entry
from auditor.league.league import League
from auditor.league.results.model import Result
from auditor.league.results.question import Question, QuestionKind


@dataclass
class Asked:
    """A question, with all the games that raise it. One answer does for them all."""

    identity: tuple[str, ...]
    raised: list[tuple[Result, Question]] = field(default_factory=list)

    @property
    def result(self) -> Result:
        return self.raised[0][0]

    @property
    def question(self) -> Question:
        return self.raised[0][1]

    @property
    def label(self) -> str:
        if len(self.raised) == 1 or any(result.day != self.result.day for result, _ in self.raised):
            return self.result.label
        return game_label(self.result.day, f"{len(self.raised)} games")

    def answer(self) -> list[AnyEntry]:
        entries: list[AnyEntry] = []
        for _, question in self.raised:
            entries += [entry for entry in question.answer if entry not in entries]
        return entries or [*self.closings()]

    def closings(self) -> list[Closed]:
        not_one = tuple(entry.accounts for entry in self.question.answer if isinstance(entry, Merge))
        return [Closed(game=result.game, question=question.key, not_one=not_one) for result, question in self.raised]


def _identity(result: Result, question: Question) -> tuple[str, ...]:
    if question.kind in (QuestionKind.ONE_GAME, QuestionKind.PEOPLE):
        return (question.key,)
    if question.kind == QuestionKind.TERMS:  # a night of sit-and-gos is asked once
        return question.key, str(result.day), result.kind, question.suggestion
    return question.key, result.game


def open_questions(results: Iterable[Result]) -> list[Asked]:
    """Each once, in the order in which they are first raised."""
    found: dict[tuple[str, ...], Asked] = {}
    for result in results:
        for question in result.questions:
            identity = _identity(result, question)
            found.setdefault(identity, Asked(identity)).raised.append((result, question))
    return list(found.values())


def accept_suggestions(league: League, keys: Sequence[str], only: Collection[Asked] | None = None) -> list[Asked]:
    """One kind at a time, each worked out afresh from the answers so far. Returns what was accepted.

    Without `only`, that includes the questions that those answers raise.
    """
    parts = [part for key in keys for part in league.games[key].part_keys]
    wanted = None if only is None else {asked.identity for asked in only}
    accepted: dict[tuple[str, ...], Asked] = {}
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
                for entry in asked.answer():
                    append_entry(league.database, entry)
        bring_into_line(league.database, league.settings.players)
        league = league.reopened()


def decline_suggestion(league: League, asked: Asked) -> None:
    """The figures stand as they are, and the question is not asked again."""
    for entry in asked.closings():
        append_entry(league.database, entry)


def still_asked(league: League, seen: Asked) -> Asked:
    """The question as it stands now, for an answer that was given on a page drawn earlier."""
    keys = league.holding([league.game_of(result.game) for result, _ in seen.raised])
    for asked in open_questions(league.results(keys, check=False)):
        if (asked.identity, asked.question.suggestion) == (seen.identity, seen.question.suggestion):
            return asked
    raise FloorcallError("That question has been answered or has changed meanwhile. Nothing was changed.")


def accept_answer(league: League, asked: Asked) -> None:
    for entry in asked.answer():
        append_entry(league.database, entry)
    bring_into_line(league.database, league.settings.players)


def accept_merges(league: League, asked: Asked, wanted: Collection[Merge]) -> None:
    """Of the people suggested as one, these are, and the others are not asked about again."""
    suggested = [entry for entry in asked.answer() if isinstance(entry, Merge)]
    not_one = tuple(entry.accounts for entry in suggested if entry not in wanted)
    for merge in wanted:
        append_entry(league.database, merge)
    append_entry(league.database, Closed(game=asked.result.game, question=asked.question.key, not_one=not_one))
    bring_into_line(league.database, league.settings.players)

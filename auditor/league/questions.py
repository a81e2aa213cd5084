"""Completes each result's list of questions with those that only the league as a whole can raise."""

from collections import defaultdict
from datetime import date
from functools import cached_property
from typing import TYPE_CHECKING

from auditor.league.games import LeagueGame
from auditor.league.journal import Closed, Declaration, Merge
from auditor.league.results.model import Result
from auditor.league.results.question import ALL_FIGURES, Figures, Question, QuestionKind
from auditor.league.results.rake_question import rake_question
from auditor.league.results.terms_question import states_stakes, terms_question
from auditor.league.suggestions import Candidate, LikelyGame, LikelyMerge, likely_games, likely_merges
from auditor.store.sources import WATCHED

if TYPE_CHECKING:
    from auditor.league.league import League


class Questions:
    """What it looks up about the league is kept for all of its results."""

    def __init__(self, league: "League") -> None:
        self._league = league
        self._closed = league.journal.of(Closed)

    def open_in(self, result: Result) -> list[Question]:
        """In the order in which to answer them."""
        game = self._league.games[result.game]
        if result.left_out and not result.payments:
            return []
        closed = {key for part in game.part_keys for key in self._closed_in.get(part, ())}
        if (over := self._over(game, result)) and over.key not in closed:
            return [over]  # the hands to come may answer the others
        one_game = self._one_game(game)
        # Who played and where they finished cannot be asked of one room that may be part of a larger game.
        own = [one_game] if one_game else result.questions
        terms = terms_question(result, game, self._last.get(game.key))
        of_league = (self._people(result), terms, rake_question(result, game))
        questions = [each for each in (*own, *of_league) if each and each.key not in closed]
        return sorted(questions, key=lambda question: question.kind.turn)

    @cached_property
    def _watched(self) -> dict[str, int]:
        """How many hands each logged game has, of those with a log from a watched folder."""
        query = """SELECT game, count(*) AS hands FROM hands WHERE game IN (
                       SELECT game FROM game_sources JOIN sources USING (source) WHERE starts_with(name, $watched)
                   ) GROUP BY game"""
        return {row["game"]: row["hands"] for row in self._league.database.rows(query, watched=WATCHED)}

    def watched_hands(self, game: LeagueGame) -> int:
        return sum(self._watched.get(key, 0) for key in game.logged_keys)

    def _over(self, game: LeagueGame, result: Result) -> Question | None:
        """A log that arrived by itself may be of a game that is still on. Only a tournament's shows its own end."""
        hands = self.watched_hands(game)
        is_won = result.kind == "tournament" and result.played_out and result.complete
        if not hands or is_won:
            return None
        return Question(
            kind=QuestionKind.OVER,
            text="Is the game over?",
            evidence=("Its log came from a watched folder, and more hands may follow.",),
            suggestion="Yes: these are all of its hands.",
            answer=(),
            otherwise="floorcall watch",
            hangs=ALL_FIGURES,
            subject=str(hands),
        )

    @cached_property
    def _closed_in(self) -> dict[str, list[str]]:
        keys = defaultdict(list)
        for entry in self._closed:
            keys[self._league.game_of(entry.game)].append(entry.question)
        return keys

    @cached_property
    def _last(self) -> dict[str, LeagueGame]:
        """For each game, the latest of its kind and site before it whose stakes are stated."""
        latest: dict[tuple[str, str], LeagueGame] = {}
        last = {}
        for key, game in self._league.games.items():
            sort = game.kind, game.logged_games[0]["site"] if game.logged_games else ""
            if sort in latest:
                last[key] = latest[sort]
            if states_stakes(game) and not game.declared("event"):
                latest[sort] = game
        return last

    @cached_property
    def _links(self) -> dict[str, list[LikelyGame]]:
        """For each game, all the pairs that lead from it to others, however indirectly."""
        links: dict[str, list[LikelyGame]] = {}
        for likely in likely_games(self._league):
            one, other = (links.get(key, []) for key in likely.keys)
            group = list(dict.fromkeys([*one, *other, likely]))
            links |= {key: group for each in group for key in each.keys}
        return links

    def _one_game(self, game: LeagueGame) -> Question | None:
        links = self._links.get(game.key)
        if not links:
            return None
        linked = {key for likely in links for key in likely.keys}
        games = {key: each for key, each in self._league.games.items() if key in linked}
        parts = tuple(part for each in games.values() for part in each.part_keys)
        kind = next((likely.kind for likely in links if likely.kind), None)
        question = Question(
            kind=QuestionKind.ONE_GAME,
            text=f"Are these {len(games)} rooms one {kind or 'game'}?",
            evidence=tuple(f"{' and '.join(games[key].title for key in each.keys)}: {each.why}." for each in links),
            suggestion=f"Yes: count them as one {kind or 'game'}.",
            answer=(Declaration(games=parts, kind=kind),),
            otherwise=f"floorcall declare {' '.join(games)}" + (f" --kind {kind}" if kind else ""),
            hangs=ALL_FIGURES,
            subject=" ".join(games),
        )
        return None if any(entry.question == question.key for entry in self._closed) else question

    @cached_property
    def _merges(self) -> list[LikelyMerge]:
        people = self._league.people
        declined = [{people[account] for account in accounts} for entry in self._closed for accounts in entry.not_one]
        merges = likely_merges(self._league)
        return [merge for merge in merges if not any(group.issuperset(merge.people) for group in declined)]

    def _people(self, result: Result) -> Question | None:
        """Someone is asked about on the nights that they played under a later account, in all its games alike."""
        here = {player.person for player in result.players}
        if not any(each.person in here for merge in self._merges for each in _oldest_first(merge)[1:]):
            return None
        merges = [
            merge
            for merge in self._merges
            if any(each.person in here or result.day in each.nights for each in _oldest_first(merge)[1:])
        ]
        hangs: tuple[Figures, ...] = ("points",) if result.scores else ()  # the season's totals
        if any(len(here.intersection(merge.people)) > 1 for merge in merges):
            hangs = ALL_FIGURES
        answer = tuple(map(_as_entry, merges))
        return Question(
            kind=QuestionKind.PEOPLE,
            text="Who is who?",
            evidence=tuple(map(_merge_evidence, merges)),
            suggestion=" ".join(f"{merge.claim}." for merge in merges),
            answer=answer,
            otherwise="floorcall people",
            hangs=hangs,
            subject=" ".join(key for merge in merges for key in merge.keys),
        )


def _oldest_first(merge: LikelyMerge) -> list[Candidate]:
    return sorted(merge.candidates, key=lambda candidate: min(candidate.nights, default=date.min))


def _as_entry(merge: LikelyMerge) -> Merge:
    """They keep the name that they were first known by, so that the nights posted under it need no correction."""
    people = [candidate.person for candidate in _oldest_first(merge)]
    return Merge(accounts=tuple(person.key for person in people), name=people[0].name)


def _merge_evidence(merge: LikelyMerge) -> str:
    return f"{merge.claim}? {'; '.join(merge.evidence)}. Why: {merge.why}."

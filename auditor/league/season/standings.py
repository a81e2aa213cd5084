"""A season's table."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from fractions import Fraction
from itertools import pairwise
from typing import Any, NamedTuple

from auditor.league.people import Person
from auditor.league.results.model import PlayerResult, Result
from auditor.league.settings import Season


class Score(NamedTuple):
    result: Result
    player: PlayerResult
    points: Decimal

    @property
    def penalty(self) -> Decimal:
        """The part of the points that rulings took away. It counts even if the result is dropped."""
        return min(self.player.ruled_points, Decimal(0))


@dataclass
class Standing:
    person: Person
    scores: list[Score]  # oldest first
    counted: list[Score]  # those among the best that count
    points: Decimal
    rank: int = 0
    moved: int | None = None  # places gained since the night before; None for a newcomer
    places: list[int] = field(default_factory=list)  # in tournaments, best first

    @property
    def wins(self) -> int:
        return self.places.count(1)

    @property
    def knockouts(self) -> Fraction:
        return sum((score.player.knockouts for score in self.scores), Fraction(0))


_NO_FINISH = 10**9
# Smaller is better.
_TIE_BREAKS: dict[str, Callable[[Standing], Any]] = {
    "wins": lambda each: -each.wins,
    "best finishes": lambda each: [*each.places, _NO_FINISH],
    "average finish": lambda each: Fraction(sum(each.places), len(each.places)) if each.places else _NO_FINISH,
    "knockouts": lambda each: -each.knockouts,
    "most games": lambda each: -len(each.scores),
    "fewest games": lambda each: len(each.scores),
    "latest points": lambda each: -each.scores[-1].points,
}


def rank(results: Sequence[Result], season: Season) -> list[Standing]:
    """Players whom no tie-break parts share a rank."""
    scores: dict[Person, list[Score]] = defaultdict(list)
    for result in results:
        for player in result.players:
            if player.points is not None:
                scores[player.person].append(Score(result, player, player.points))
    standings = []
    for person, own in scores.items():
        best_first = sorted(own, key=lambda score: score.penalty - score.points)
        counted = best_first[: season.best or None]
        penalties = sum((score.penalty for score in best_first[len(counted) :]), Decimal(0))
        places = sorted(s.player.place for s in own if s.player.place and s.result.scores)
        standings.append(Standing(person, own, counted, sum((s.points for s in counted), penalties), places=places))
    keys = {each.person: (-each.points, *(_TIE_BREAKS[name](each) for name in season.tie_breaks)) for each in standings}
    standings.sort(key=lambda each: (keys[each.person], each.person.name))
    for position, each in enumerate(standings, 1):
        each.rank = position
    for above, each in pairwise(standings):
        if keys[each.person] == keys[above.person]:
            each.rank = above.rank
    return standings


def nights(results: Sequence[Result]) -> list[date]:
    return sorted(
        {result.day for result in results if result.day and any(p.points is not None for p in result.players)}
    )


def rank_after(results: Sequence[Result], season: Season, night: date) -> list[Standing]:
    return rank([result for result in results if result.day and result.day <= night], season)


def standings(results: Sequence[Result], season: Season) -> list[Standing]:
    table = rank(results, season)
    played = nights(results)
    if len(played) > 1:
        before = {each.person: each.rank for each in rank_after(results, season, played[-2])}
        for each in table:
            each.moved = before[each.person] - each.rank if each.person in before else None
    return table

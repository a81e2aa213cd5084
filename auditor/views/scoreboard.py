"""The league with no money in it: who played, their places and their points.

Each record is built afresh from the fields named here, so a field that is added to a result stays private.
"""

from collections.abc import Collection
from dataclasses import replace

from auditor.checks.findings import Finding
from auditor.league.league import League
from auditor.league.results.model import PlayerResult, Result
from auditor.league.results.question import Question
from auditor.store.games import clock


class Scoreboard(League):
    """Only its results are free of money. Its hands and its journal are the whole league's."""

    def __init__(self, league: League) -> None:
        vars(self).update(vars(league))
        self._whole = league

    def results(self, keys: Collection[str] | None = None, *, check: bool = True) -> list[Result]:
        return [self._scores(result) for result in self._whole.results(keys, check=check)]

    def _scores(self, result: Result) -> Result:
        players = sorted(result.players, key=lambda each: (each.place is None, each.place, each.person.name))
        return Result(
            game=result.game,
            logged_keys=result.logged_keys,
            kind=result.kind,
            title=self._whole.games[result.game].declared("title") or _plain_title(result),
            started_at=result.started_at,
            day=result.day,
            venue=result.venue,
            event=result.event,
            left_out=result.left_out,
            whole_field=result.whole_field,
            field_size=result.field_size,
            players=list(map(_player, players)),
            by_ledger=result.by_ledger,
            findings=[replace(Finding.of(each.code, 0, ""), severity=each.severity) for each in result.findings],
            questions=list(map(_question, result.questions)),
            season=result.season,
            scores=result.scores,
            posted_at=result.posted_at,
        )


def _plain_title(result: Result) -> str:
    """A log's own title can name the stakes."""
    kind = "Tournament" if result.kind == "tournament" else "Cash game"
    return f"{kind} at {clock(result.started_at, result.day)}" if result.audited and result.started_at else kind


def _player(player: PlayerResult) -> PlayerResult:
    return PlayerResult(
        person=player.person,
        hands=player.hands,
        points=player.points,
        ruled_points=player.ruled_points,
        guest=player.guest,
        disqualified=player.disqualified,
        place=player.place,
        place_from=player.place_from,
        knockouts=player.knockouts,
    )


def _question(question: Question) -> Question:
    """Enough to mark a figure as provisional."""
    hangs = tuple(figures for figures in question.hangs if figures != "money")
    return Question(question.kind, text="", evidence=(), suggestion="", answer=(), otherwise="", hangs=hangs)

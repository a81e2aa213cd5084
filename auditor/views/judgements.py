"""How nights stand under their rules, and how that differs under others."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from datetime import date
from typing import NamedTuple

from auditor.checks.findings import Severity, catalogue
from auditor.league.journal import Posted
from auditor.league.league import League
from auditor.league.people import People
from auditor.league.results.changes import changes
from auditor.league.results.posting import snapshot
from auditor.store.games import IN_GAMES
from auditor.verdict import Verdict
from auditor.views.verdict import Verdicts
from auditor.views.wording import count

_VERDICTS = {"violating": "rules broken", "unverified": "not fully checked", "clean": "clean"}


class Judgement(NamedTuple):
    verdict: Verdict
    findings: Counter[tuple[str, Severity]]  # by their titles
    results: dict[str, Posted]  # by game, as they would be posted now
    is_posted: bool


class NightChange(NamedTuple):
    day: date | None
    before: Judgement
    after: Judgement
    differences: list[str]  # in words; none if it comes out the same


def judgements(league: League, days: Collection[date | None]) -> dict[date | None, Judgement]:
    """Oldest first."""
    nights = defaultdict(list)
    for key, game in league.games.items():
        if game.day in days:
            nights[game.day].append(key)
    keys = [key for night in nights.values() for key in night]
    results = {result.game: result for result in league.results(keys)}
    verdicts = Verdicts(league, keys, results.values())
    found: dict[str, Counter[tuple[str, Severity]]] = defaultdict(Counter)
    for row in league.database.rows(
        f"SELECT game, code, severity, count(*) AS times FROM findings WHERE {IN_GAMES} GROUP BY ALL",
        games=league.logged_keys(keys),
    ):
        found[row["game"]][catalogue()[row["code"]].title, row["severity"]] += row["times"]
    return {
        day: Judgement(
            verdicts.of(night),
            sum((found[logged] for logged in league.logged_keys(night)), Counter()),
            {key: results[key].if_accepted or snapshot(results[key]) for key in night},
            any(league.games[key].postings for key in night),
        )
        for day, night in nights.items()
    }


def night_changes(
    before: Mapping[date | None, Judgement], after: Mapping[date | None, Judgement], people: People
) -> list[NightChange]:
    return [NightChange(day, was, after[day], _differences(was, after[day], people)) for day, was in before.items()]


def _differences(before: Judgement, after: Judgement, people: People) -> list[str]:
    lines = []
    if before.verdict.state != after.verdict.state:
        lines.append(f"The verdict goes from {_VERDICTS[before.verdict.state]} to {_VERDICTS[after.verdict.state]}.")
    for (title, severity), times in (after.findings - before.findings).most_common():
        lines.append(f"{title}: {count(times, f'new {severity}')}.")
    for (title, severity), times in (before.findings - after.findings).most_common():
        lines.append(f"{title}: {count(times, severity)} fewer.")
    figures = [
        str(change)
        for key, result in after.results.items()
        if key in before.results
        for change in changes(before.results[key], result, people)
    ]
    if figures and before.is_posted:
        figures.append("What was posted stands until you accept the correction.")
    return lines + figures

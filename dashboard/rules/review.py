"""What the organiser is told before the rules are saved: what changes in them, and what a dry run makes of it."""

from collections.abc import Iterator, Sequence
from datetime import date
from functools import partial

from auditor.checks.findings import listed
from auditor.intake.rule_changes import RuleChange, try_change
from auditor.league.league import League
from auditor.rules.explaining import meanings, title_of
from auditor.rules.model import Rules
from auditor.store.database import database_path
from auditor.views.judgements import NightChange
from auditor.views.wording import count
from dashboard import writing
from dashboard.rules.fields import worded
from dashboard.session import query
from dashboard.writing import Question

_NIGHTS_NAMED = 12


def named_nights(days: Sequence[date | None]) -> str:
    names = [f"{day.day} {day:%b %Y}" if day else "the games with no date" for day in days]
    return listed(names) if len(names) <= _NIGHTS_NAMED else f"from {names[0]} to {names[-1]}"


@query
def _dry_runs(_: League) -> dict[str, list[NightChange]]:
    """Kept until the league changes, since the question is worked out again once it is answered."""
    return {}


def review(change: RuleChange, before: Rules, seasons_before: Sequence[str]) -> Question:
    runs, key = _dry_runs(), repr(change)
    if key not in runs:
        runs[key] = try_change(database_path(), change, partial(writing.progress, text="Trying the new rules"))
    lines = [
        *_rule_lines(before, change.own.rules(database_path())),
        *_season_lines(list(change.seasons), seasons_before),
        *_night_lines(runs[key]),
    ]
    return Question("Save these rules?", lines, "Save and judge again" if runs[key] else "Save")


def _rule_lines(before: Rules, after: Rules) -> Iterator[str]:
    for setting in meanings():
        old, new = getattr(before, setting), getattr(after, setting)
        if old != new:
            yield f"{title_of(setting)}: {worded(setting, new)} (was {worded(setting, old)})."


def _season_lines(seasons: Sequence[str], before: Sequence[str]) -> Iterator[str]:
    if seasons:
        yield f"They judge the season{'s' if seasons[1:] else ''} {listed(seasons)}."
    if dropped := [season for season in before if season not in seasons]:
        yield f"Each site's own rules will judge {listed(dropped)} again."


def _night_lines(nights: Sequence[NightChange]) -> Iterator[str]:
    if not nights:
        yield "No night that is stored will be judged again."
        return
    old = sum(night.before.verdict.states["violating"] for night in nights)
    new = sum(night.after.verdict.states["violating"] for night in nights)
    broken = f"{new:,}, as now" if new == old else f"{new:,}, where there are {old:,} now"
    yield f"{count(len(nights), 'night')} will be judged again. Hands that break a rule: {broken}."
    for night in nights:
        if night.differences:
            yield f"{named_nights([night.day])}: {' '.join(night.differences)}"
    if same := [night.day for night in nights if not night.differences]:
        yield f"Nothing changes on {count(len(same), 'night')}: {named_nights(same)}."

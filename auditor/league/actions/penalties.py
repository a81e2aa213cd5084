"""Warnings and penalties given at the table. They go on the night's record, often before it has any game."""

from datetime import date

from auditor.league.journal import Penalty, Ruling, append_entry
from auditor.league.league import League
from auditor.league.results.rulings import decisions


def give_penalty(league: League, night: date, penalty: Penalty, note: str) -> None:
    ruling = Ruling(
        decision="upheld",
        hand="",
        whole_game=True,
        night=night,
        penalty=penalty,
        closes=(),
        note=note,
        author=league.settings.organiser,
    )
    append_entry(league.database, ruling)


def penalties_of(league: League, night: date) -> list[Penalty]:
    """Those that stand, oldest first."""
    return [each.penalty for each in decisions(league.journal.of(Ruling)) if each.penalty and each.night == night]

"""Warnings and penalties given at the table, which are kept with their night as its other rulings are."""

from datetime import date

from auditor.league.actions.keeping import kept_rulings
from auditor.league.journal import KeptRuling, Penalty, append_entry
from auditor.league.league import League
from auditor.live.passing_on import Words


def give_penalty(league: League, night: date, penalty: Penalty, words: Words) -> None:
    """The same one may be given twice in a night, and counts twice."""
    entry = KeptRuling(night=night, words=words, penalty=penalty, author=league.settings.organiser)
    append_entry(league.database, entry)


def penalties_of(league: League, night: date) -> list[Penalty]:
    """Oldest first."""
    return [each.penalty for each in kept_rulings(league) if each.penalty and each.night == night]

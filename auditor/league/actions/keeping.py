"""Rulings given at the table, kept with their night. That night often has no game yet."""

from datetime import UTC, date, datetime

from auditor.league.journal import KeptRuling, append_entry
from auditor.league.league import League
from auditor.live.passing_on import Case, Words
from auditor.store.games import night_of


def tonight(league: League) -> date:
    night = night_of(datetime.now(UTC).replace(tzinfo=None), league.zone)
    assert night
    return night


def kept_rulings(league: League) -> list[KeptRuling]:
    """Oldest first."""
    return league.journal.of(KeptRuling)


def keep_ruling(league: League, night: date, words: Words, case: Case | None = None) -> bool:
    """Returns False if the night has it already."""
    if any((each.night, each.words, each.case) == (night, words, case) for each in kept_rulings(league)):
        return False
    append_entry(league.database, KeptRuling(night=night, words=words, case=case, author=league.settings.organiser))
    return True

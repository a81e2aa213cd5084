"""What the organiser can do for a season."""

from collections.abc import Sequence

from auditor.errors import FloorcallError
from auditor.league.journal import append_entry
from auditor.league.league import League
from auditor.league.opening import WouldCorrectError, correct
from auditor.league.results.model import Result
from auditor.league.results.posting import snapshot


def post(league: League, keys: Sequence[str], *, accept: bool = False, why: str = "", author: str = "") -> list[Result]:
    """Posts those that are not posted, and corrects those that would change. Returns both."""
    results = [result for result in league.results(keys, check=False) if result.pending or not result.posted_at]
    altered = [result for result in results if result.pending]
    if altered and not accept:
        raise WouldCorrectError(altered)
    for result in results:
        if result.unsettled:
            raise FloorcallError(f"{result.label}: {result.unsettled} Nothing was posted.")
        if not result.posted_at:
            append_entry(league.database, snapshot(result, why, author or league.settings.organiser))
    correct(league, altered, why, author)
    return results

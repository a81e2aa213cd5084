"""A night whose hands are still arriving from a watched folder."""

from collections.abc import Callable
from datetime import UTC, datetime, timedelta

from auditor.league.league import League
from auditor.service.settings import read_settings
from auditor.store.database import database_path
from auditor.views.wording import count
from dashboard.forms.watching import tables_found
from dashboard.refreshing import keep_up_to_date
from dashboard.session import is_organiser, query
from dashboard.widgets import address, anchor, line

_RECENT = timedelta(days=1)  # older tables wait in the settings alone, or private ones would be asked about for ever


@query
def _stored_files(league: League) -> frozenset[str]:
    return frozenset(league.database.column("SELECT source FROM sources UNION SELECT source FROM claims"))


def _tables_waiting() -> int:
    if not is_organiser():
        return 0
    choices, since = read_settings(database_path()).table_choices, datetime.now(UTC) - _RECENT
    return sum(each.choice(choices) is None for each in tables_found() if each.started_at and each.started_at > since)


def follow_arrivals(news: Callable[[], str]) -> None:
    settings = read_settings(database_path())
    if not (settings.watched_folders or settings.table_choices):  # `floorcall watch` leaves only the latter
        return
    keep_up_to_date(lambda: (_stored_files(), _tables_waiting()), news)
    if waiting := _tables_waiting():
        link = anchor("Say which are the league's.", address("settings", tab="watching"))
        line(f"{count(waiting, 'new table')} in your watched folders.", link)

"""A night whose hands are still arriving from a watched folder."""

from collections.abc import Callable

from auditor.league.league import League
from auditor.service.settings import read_settings
from auditor.store.database import database_path
from auditor.views.wording import count
from dashboard.forms.watching import tables_waiting
from dashboard.refreshing import keep_up_to_date
from dashboard.session import is_organiser, scoreboard_query
from dashboard.widgets import address, anchor, line


@scoreboard_query
def _stored_files(league: League) -> frozenset[str]:
    return frozenset(league.database.column("SELECT source FROM sources UNION SELECT source FROM claims"))


def _tables_waiting() -> int:
    return len(tables_waiting()) if is_organiser() else 0


def follow_arrivals(news: Callable[[], str]) -> None:
    settings = read_settings(database_path())
    if not (settings.watched_folders or settings.table_choices):  # `floorcall watch` leaves only the latter
        return
    keep_up_to_date(lambda: (_stored_files(), _tables_waiting()), news)
    if waiting := _tables_waiting():
        link = anchor("Say which are the league's.", address("inbox"))
        line(f"Not counted yet: {count(waiting, 'table')} in your watched folders.", link)

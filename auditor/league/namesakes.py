"""Tells people of one name apart by something that the league knows them by, which a site's id is not."""

from collections.abc import Callable, Sequence
from datetime import date, datetime, tzinfo
from typing import NamedTuple

from auditor.league.account import LIVE, Account
from auditor.store.database import Database
from auditor.store.games import local, night_of
from parser.sites import site_title


class _Debut(NamedTuple):
    """Someone's first logged hand, if they have one."""

    site: str
    night: date | None = None
    time: datetime | None = None
    seat: int | None = None


def _by_site(debut: _Debut) -> str:
    return "in person" if debut.site == LIVE else f"on {site_title(debut.site)}"


def _by_night(debut: _Debut) -> str:
    return f"since {debut.night.day} {debut.night:%b %Y}" if debut.night else _by_site(debut)


def _by_time(debut: _Debut) -> str:
    return f"joined {debut.time.day} {debut.time:%b, %H:%M}" if debut.time else _by_site(debut)


def _by_seat(debut: _Debut) -> str:
    return _by_site(debut) if debut.seat is None else f"began in seat {debut.seat}"


_WAYS: tuple[Callable[[_Debut], str], ...] = (_by_site, _by_night, _by_time, _by_seat)


def tell_apart(
    database: Database, groups: Sequence[Sequence[Sequence[Account]]], zone: tzinfo | None
) -> dict[str, str]:
    """A few words for each member of each group. A member is a list of accounts, and is found under the first."""
    accounts = [account for group in groups for member in group for account in member]
    debuts = _debuts(database, accounts, zone) if accounts else {}
    order = {account: index for index, account in enumerate(debuts)}
    marks: dict[str, str] = {}
    for group in groups:
        earliest = {member[0]: min(member, key=lambda each: order.get(each, len(order))) for member in group}
        found = {key: debuts.get(earliest[key], _Debut(key.site)) for key in sorted(earliest)}
        ways = ([way(debut) for debut in found.values()] for way in _WAYS)
        numbers = [f"no. {number}" for number in range(1, len(found) + 1)]
        marks |= zip(found, next((words for words in ways if len(set(words)) == len(words)), numbers), strict=True)
    return marks


def _debuts(database: Database, accounts: Sequence[str], zone: tzinfo | None) -> dict[str, _Debut]:
    """The earliest first."""
    rows = database.rows(
        """WITH firsts AS (
               SELECT site || ':' || player_id AS account, site, player_id, h.hand, g.started_at AS began, h.started_at
               FROM stays JOIN games g USING (game) JOIN hands h ON h.hand = first_hand
               WHERE site || ':' || player_id IN (SELECT unnest($accounts::VARCHAR[]))
               QUALIFY row_number() OVER (PARTITION BY account ORDER BY h.started_at, h.ordinal) = 1
           )
           SELECT firsts.*, seat FROM firsts JOIN seats USING (hand, player_id) ORDER BY started_at, account""",
        accounts=list(accounts),
    )
    return {
        row["account"]: _Debut(
            site=row["site"],
            night=night_of(row["began"], zone),
            time=row["started_at"] and local(row["started_at"], zone),
            seat=row["seat"],
        )
        for row in rows
    }

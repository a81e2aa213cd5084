"""When a Poker Hand History was played. Each part of its date is a field of its own, and any may be left out."""

from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo

_DATE = ("year", "month", "day")
_NOON = time(12)
# The abbreviations that are no name in the time zone database, as poker sites use them.
_ZONES = {
    "ET": "America/New_York",
    "CT": "America/Chicago",
    "MT": "America/Denver",
    "PT": "America/Los_Angeles",
    "AT": "America/Halifax",
    "AKT": "America/Anchorage",
    "HT": "Pacific/Honolulu",
    "BRT": "America/Sao_Paulo",
    "AET": "Australia/Sydney",
    "NZT": "Pacific/Auckland",
    "MSK": "Europe/Moscow",
}
_HOURS_AHEAD = {
    **{"EDT": -4, "CST": -6, "CDT": -5, "MDT": -6, "PST": -8, "PDT": -7, "AST": -4, "ADT": -3, "ART": -3},
    **{"BST": 1, "WEST": 1, "CEST": 2, "EEST": 3, "SAST": 2},
    **{"HKT": 8, "SGT": 8, "AWST": 8, "JST": 9, "KST": 9, "AEST": 10, "AEDT": 11, "NZST": 12, "NZDT": 13},
}


def read_time(said: dict[str, str]) -> tuple[datetime | None, str]:
    """The moment in UTC, and a sentence on whatever could not be used."""
    given = ", ".join(f"{name} {said[name]}" for name in (*_DATE, "time") if name in said)
    if not given:
        return None, ""
    doubts = []
    try:
        clock = time.fromisoformat(said["time"]) if "time" in said else _NOON
    except ValueError:
        clock = _NOON
        doubts.append(f'The time "{said["time"]}" is not understood, so the hand is put at noon.')
    names = [said[field] for field in ("time_zone", "time_zone_abbreviation") if said.get(field)]
    zone = clock.tzinfo or next(filter(None, map(_zone, names)), None)
    if names and not zone:
        doubts.append(f'The time zone "{names[0]}" is not known, so the time is taken as UTC.')
    try:
        day = date(*(int(said[name]) for name in _DATE))
        return datetime.combine(day, clock, zone or UTC).astimezone(UTC), " ".join(doubts)
    except (KeyError, ValueError, OverflowError):
        return None, f"The file gives {given}, which is not a whole date, so the hand has none."


def _zone(name: str) -> tzinfo | None:
    if name.upper() in _HOURS_AHEAD:
        return timezone(timedelta(hours=_HOURS_AHEAD[name.upper()]))
    with suppress(KeyError, ValueError, OSError):
        return ZoneInfo(_ZONES.get(name.upper(), name))
    return None

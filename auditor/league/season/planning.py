"""Seasons that fit the stored nights."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from datetime import date, timedelta
from pathlib import Path
from typing import Any, NamedTuple

from auditor.league.league import League
from auditor.league.league_file import change_settings, league_path, load_settings, start_league
from auditor.league.settings import Season
from auditor.settings_file import SettingsFile
from parser.money import CURRENCY_OF_SIGN

_DAY = timedelta(days=1)
_YEAR = timedelta(days=365)
_OF_ONE_SEASON = ("name", "starts", "ends", "left_out")


class Span(NamedTuple):
    name: str
    starts: date
    ends: date


def season_name(starts: date, ends: date, taken: Collection[str] = ()) -> str:
    years = str(starts.year) if starts.year == ends.year else f"{starts.year}–{ends.year}"
    names = (years, f"{years}, from {starts:%B}", f"From {starts}")
    return next((name for name in names if name not in taken), f"{starts} to {ends}")


def span_around(day: date, seasons: Sequence[Season | Span]) -> Span:
    """The year of a night that is in no season, as far as the other seasons leave it free."""
    starts = max([date(day.year, 1, 1), *(each.ends + _DAY for each in seasons if each.ends < day)])
    ends = min([date(day.year, 12, 31), *(each.starts - _DAY for each in seasons if each.starts > day)])
    return Span(season_name(starts, ends, [each.name for each in seasons]), starts, ends)


def first_span(day: date, nights: Collection[date]) -> Span:
    """The year of this night. Nights that run over New Year within twelve months are one season, though."""
    first, last = min([day, *nights]), max([day, *nights])
    starts = first.replace(day=1)
    if first.year == last.year or last - starts >= _YEAR:
        return span_around(day, ())
    ends = starts.replace(year=starts.year + 1) - _DAY
    return Span(season_name(starts, ends), starts, ends)


def nearest_season(day: date, seasons: Sequence[Season]) -> Season:
    return min(seasons, key=lambda each: min(abs(day - each.starts), abs(day - each.ends)))


def add_season(database: Path, span: Span, like: str | None) -> None:
    """With the points, money and rules of the season called `like`."""
    blocks = SettingsFile.read(league_path(database)).values.get("seasons", [])
    model: dict[str, Any] = next((block for block in blocks if block["name"] == like), {})
    kept = {name: value for name, value in model.items() if name not in _OF_ONE_SEASON}
    change_settings(database, {("seasons", len(blocks)): span._asdict() | kept})


def start_first_season(database: Path, span: Span, league: Mapping[str, Any], season: Mapping[str, Any]) -> None:
    """Starts the league file too, if there is none. A setting of None is left out."""
    if not league_path(database).exists():
        start_league(database, "", "", span.starts, span.ends)
    block = span._asdict() | dict(season)
    of_league = {(name,): value for name, value in league.items()}
    if load_settings(database).seasons:
        change_settings(database, of_league | {("seasons", 0, name): value for name, value in block.items()})
    else:
        change_settings(database, of_league | {("seasons", 0): block})


def nights_played(league: League) -> list[date]:
    return sorted({game.day for game in league.games.values() if game.day})


def usual_currency(league: League) -> str:
    """The one that most games were played for, if their logs or the organiser say."""
    latest = league.results(list(league.games)[-20:], check=False)
    named = Counter(each.currency for each in latest if each.currency in CURRENCY_OF_SIGN.values())
    return max(named, key=named.__getitem__, default="")

"""Whose hands are shown, and which of them. All of it is kept in the page's address."""

from collections.abc import Mapping
from typing import NamedTuple

import streamlit as st

from auditor.league.league import League
from auditor.stats.filters import GAMES, Filter, choices
from auditor.stats.players import PlayerRow
from auditor.stats.profile import Part, Profile, profiles
from auditor.views.player import player_rows
from dashboard.session import is_organiser, query
from dashboard.widgets import address, choose

ALL = "all"
FIRST_HANDS = 10  # of a list
_FILTERS = ("season", "unit", "game", "stakes")


class Chosen(NamedTuple):
    player: str
    account: str
    filter: Filter

    def profile(self, part: Part, most: int = FIRST_HANDS) -> Profile:
        return _profile(self.account, self.filter, part, is_organiser(), most)


@query
def _profile(league: League, account: str, filter: Filter, part: Part, private: bool, most: int) -> Profile:
    person = league.people[account]
    return profiles(league, [person], filter, private=private, most=most, parts=[part])[person.key][0]


@query
def _choices(league: League, season: str | None, account: str | None) -> dict[str, dict[str, list[str]]]:
    return choices(league, Filter(season), league.people[account] if account else None)


@query
def everyone(league: League, filter: Filter, keys: tuple[str, ...]) -> list[PlayerRow]:
    return player_rows(league, filter, keys)


def players_address(**query: object) -> str:
    """Keeps the choice of hands."""
    kept = {name: st.query_params[name] for name in _FILTERS if name in st.query_params}
    return address("players", **kept | query)


def offer(label: str, options: Mapping[str, str], parameter: str) -> str | None:
    """Asks only if there is something to choose."""
    chosen = next(iter(options), ALL)
    if len(options) > 1:
        with st.container(width=170):
            chosen = choose(label, options, parameter)
    return None if chosen == ALL else chosen


def choose_hands(season: str | None, account: str | None) -> Filter:
    played = _choices(season, account)
    unit = offer("Playing for", {unit: unit[:1].upper() + unit[1:] for unit in played}, "unit")
    games = played.get(unit or "", {})
    game = offer("Game", {key: GAMES[key] for key in games}, "game")
    blinds = games.get(game or "", [])
    stakes = offer("Stakes", {ALL: "All stakes"} | {each: each for each in blinds if len(blinds) > 1}, "stakes")
    return Filter(season, game, stakes, unit)


def hands_text(filter: Filter) -> str:
    return f"{GAMES[filter.game]}, in {filter.unit}" if filter.game else ""

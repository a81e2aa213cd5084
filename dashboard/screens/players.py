"""The choice of player and hands, and the table of everyone."""

from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path

import streamlit as st

from auditor.league.league import League
from auditor.stats.catalogue import HEADLINE, STATISTICS
from auditor.stats.filters import GAMES, Filter, choices
from auditor.stats.players import PlayerRow
from auditor.views.player import PlayerPage, player_names, player_pages, player_rows
from auditor.views.wording import count
from dashboard.players.page import open_player, show_player
from dashboard.session import is_organiser, query
from dashboard.widgets import choose, pick_row, plain

ALL = "all"


@query
def _names_and_seasons(league: League) -> tuple[dict[str, str], list[str]]:
    return player_names(league), [season.name for season in reversed(league.settings.seasons)]


@query
def _choices(league: League, season: str | None, account: str) -> dict[str, dict[str, list[str]]]:
    return choices(league, Filter(season), None if account == ALL else league.people[account])


@query
def _player(league: League, account: str, filter: Filter, private: bool, most: int) -> PlayerPage:
    return player_pages(league, [league.people[account]], filter, private=private, most=most)[0]


_everyone = query(player_rows)


def show() -> None:
    st.html(Path(__file__).with_suffix(".css"))
    names, seasons = _names_and_seasons()
    account = st.query_params.get("player", ALL)
    st.title(plain(names.get(account, "Players")))
    if not names:
        st.info("Nobody has played yet. Players appear here once a log has been imported.")
        return
    with st.container(horizontal=True):
        account = _offer("Player", {ALL: "Everyone"} | names, "player") or ALL
        filter = _choose_filter(seasons, account)
    if account == ALL:
        _show_everyone(filter)
    else:
        show_player(partial(_player, account, filter, is_organiser()))


def _offer(label: str, options: Mapping[str, str], parameter: str) -> str | None:
    """Asks only if there is something to choose."""
    chosen = next(iter(options), ALL)
    if len(options) > 1:
        with st.container(width=170):
            chosen = choose(label, options, parameter)
    return None if chosen == ALL else chosen


def _choose_filter(seasons: Sequence[str], account: str) -> Filter:
    season = _offer("Season", {ALL: "All time"} | {name: name for name in seasons}, "season")
    played = _choices(season, account)
    unit = _offer("Playing for", {unit: unit[:1].upper() + unit[1:] for unit in played}, "unit")
    games = played.get(unit or "", {})
    game = _offer("Game", {key: GAMES[key] for key in games}, "game")
    blinds = games.get(game or "", [])
    stakes = _offer("Stakes", {ALL: "All stakes"} | {each: each for each in blinds if len(blinds) > 1}, "stakes")
    return Filter(season, game, stakes, unit)


def _show_everyone(filter: Filter) -> None:
    rows = _everyone(filter)
    if not rows:
        st.info("No hands fit this choice. Pick a player to see their tournament record.")
        return
    st.caption(plain(f"{count(len(rows), 'player')}, in {filter.unit}. Click one to open their page."))
    headings = {"player": "Player", "hands": "Hands", "net": "Net", "bb_per_100": "bb/100"}
    headings |= {key: f"{STATISTICS[key].title} %" for key in HEADLINE}
    if picked := pick_row(headings, [_rounded(row) for row in rows], "everyone"):
        open_player(picked["account"])
    st.caption("  \n".join(f"**{plain(STATISTICS[key].title)}:** {plain(STATISTICS[key].meaning)}" for key in HEADLINE))


def _rounded(row: PlayerRow) -> dict[str, object]:
    columns = row.as_columns()
    return columns | {key: round(columns[key], 0) for key in ("bb_per_100", *HEADLINE) if columns[key] is not None}

"""A season: its standings and their movement, its nights and highlights, and who has qualified."""

from collections.abc import Mapping
from datetime import date
from operator import itemgetter
from typing import Any

import streamlit as st
from markupsafe import Markup

from auditor.league.league import League
from auditor.league.settings import LeagueSettings
from auditor.views.figures import gain
from auditor.views.leaderboard import LEADERBOARD_HEADINGS, LeaderboardRow
from auditor.views.season import STANDINGS_HEADINGS, Qualifier, SeasonPage, StandingRow, season_page
from dashboard import charts
from dashboard.highlights import show_highlights
from dashboard.session import is_organiser, scoreboard_query, viewer
from dashboard.widgets import (
    address,
    anchor,
    bullets,
    choose,
    joined,
    line,
    link,
    note,
    plain,
    player_address,
    player_link,
    provisional,
    table,
    tabs,
)


@scoreboard_query
def _league(league: League) -> tuple[LeagueSettings, str]:
    return league.settings, league.season().name if league.settings.seasons else ""


@scoreboard_query
def _season(league: League, name: str, venue: str | None) -> SeasonPage:
    return season_page(league, league.season(name), venue)


def show() -> None:
    settings, current = _league()
    columns = st.columns([2, 1, 1] if settings.venues else [2, 1], vertical_alignment="bottom")
    columns[0].title(plain(settings.name or "League"))
    if not settings.seasons:
        st.write("A season adds up points and money over your nights. There is none yet.")
        if is_organiser():
            link("settings", "Start a season")
        return
    with columns[1]:
        name = choose("Season", {name: name for name in (current, *(each.name for each in settings.seasons))}, "season")
    venue = ""
    if settings.venues:
        with columns[2]:
            venue = choose("Venue", {"": "All venues"} | {each: each for each in settings.venues}, "venue")
    page = _season(name, venue or None)
    shown = {"Standings": _standings, "Nights": _nights}
    if viewer().sees_money:
        shown["Highlights"] = _highlights
    if page.standings.players:
        shown["Points"] = _points
    if page.qualifiers is not None:
        shown["Finals"] = _finals
    shown[tabs(list(shown))](page)
    if not viewer().sees_money:
        st.caption("Money and cash games' winnings are only for those who have the invitation link.")


def _linked(row: StandingRow | LeaderboardRow | Qualifier) -> dict[str, object]:
    return row._asdict() | {"player": player_link(row.player, row.account)}


def _to_player(row: Mapping[str, Any]) -> str:
    return player_address(row["account"])


def _night(day: date | None, game: str, title: str = "") -> dict[str, object]:
    """The cells by which a row leads to its game."""
    to = address("night", night=str(day), game=game)
    text = f"{day.day}\xa0{day:%b}\xa0{day.year}" if day else "No date"
    return {"night": joined(anchor(text, to), note(title), by=""), "address": to}


def _moved(row: StandingRow) -> Markup:
    return Markup('<span class="{}">{}</span>').format("up" if (row.moved or 0) > 0 else "down", row.arrow)


def _standings(page: SeasonPage) -> None:
    standings = page.standings
    rows = [
        _linked(row) | {"moved": _moved(row), "points": provisional(row.points) if row.provisional else row.points}
        for row in standings.players
    ]
    has_moves = any(row.moved for row in standings.players)
    headings = {key: title for key, title in STANDINGS_HEADINGS.items() if key != "moved" or has_moves}
    table(headings, rows, wide_only=("counted", "best_place", "knockouts"), row_link=_to_player)
    if not standings.players and not standings.leaderboards:
        st.write("No game of this season has scored yet.")
    _open_points(page)
    if len({row.day for row in page.movement}) > 1:
        st.subheader("Rank after each night")
        charts.ranks(page.movement)
    for board in standings.leaderboards:
        st.subheader(plain(board.title))
        rows = []
        for row in board.players:
            net = gain(row.net, row.currency)
            rows.append(_linked(row) | {"net": provisional(net) if row.provisional else net})
        table(LEADERBOARD_HEADINGS, rows, right=("net",), row_link=_to_player)
    bullets("Corrections", standings.corrections)


def _open_points(page: SeasonPage) -> None:
    """What keeps the table from being final, with a way to each game."""
    for each in page.standings.notes:
        nights = {game.day: _night(game.day, game.key)["night"] for game in page.games if game.label in each.games}
        line(note(joined(each.summary, joined(*nights.values(), by=", "), by=": ")))


def _nights(page: SeasonPage) -> None:
    rows = []
    for game in reversed(page.games):
        winners = joined(*(player_link(each.name, each.key) for each in game.winners), by=", ")
        remark = "Left out of the season" if game.left_out else "Not final" if game.provisional else ""
        cells = {"field": game.field, "winners": joined(winners, note(remark))}
        rows.append(_night(game.day, game.key, game.title) | cells)
    table({"night": "Night", "winners": "Won by", "field": "Players"}, rows, row_link=itemgetter("address"))
    if not rows:
        st.write("No game of this season has been played yet.")


def _highlights(page: SeasonPage) -> None:
    if any(game.logged for game in page.games):
        show_highlights([game.key for game in page.games], heading="")
    else:
        st.write("Highlights come from the logs, and this season has none yet.")


def _points(page: SeasonPage) -> None:
    players = {str(row.account): row for row in page.standings.players}
    with st.container(width=320):
        chosen = players[choose("Player", {account: row.player for account, row in players.items()}, "player")]
    rows = []
    for game in chosen.results:
        points = provisional(game.points) if game.provisional else game.points
        cells = {
            "place": f"{game.place}\xa0of\xa0{game.field}" if game.place else None,
            "points": points,
            "counted": "Yes" if game.counted else "Dropped",
        }
        rows.append(_night(game.day, game.game, game.title) | cells)
    headings = {"night": "Night", "place": "Place", "points": "Points", "counted": "Counted"}
    table(headings, rows, right=("place",), row_link=itemgetter("address"))
    line(player_link(f"More about {chosen.player} →", chosen.account))


def _finals(page: SeasonPage) -> None:
    seats = page.qualifiers or []
    if not seats:
        st.write("Nobody has qualified yet.")
    for final in dict.fromkeys(seat.final for seat in seats):
        st.subheader(plain(final))
        rows = [_linked(seat) for seat in seats if seat.final == final]
        table({"player": "Player", "why": "Why"}, rows, row_link=_to_player)

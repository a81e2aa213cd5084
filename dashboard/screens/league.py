"""A season: its standings and their movement, where the points came from, and who has qualified."""

import streamlit as st

from auditor.league.league import League
from auditor.league.settings import LeagueSettings
from auditor.views.leaderboard import LEADERBOARD_HEADINGS
from auditor.views.season import STANDINGS_HEADINGS, Qualifier, SeasonPage, season_page
from dashboard import charts
from dashboard.session import is_organiser, query
from dashboard.widgets import bullets, choose, link, night_link, plain, player_address, player_link, table, tabs


@query
def _league(league: League) -> tuple[LeagueSettings, str]:
    return league.settings, league.season().name if league.settings.seasons else ""


@query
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
    opened = tabs(["Standings", "Points by game", *(() if page.qualifiers is None else ["Finals"])])
    if opened == "Standings":
        _standings(page)
    elif opened == "Finals":
        _finals(page.qualifiers or [])
    elif page.standings.players:
        _points(page)


def _standings(page: SeasonPage) -> None:
    standings = page.standings
    if standings.players:
        table(
            STANDINGS_HEADINGS,
            [
                row._asdict() | {"moved": row.arrow, "player": player_link(row.player, row.account)}
                for row in standings.players
            ],
            wide_only=("counted", "best_place", "knockouts"),
            row_link=lambda row: player_address(row["account"]),
        )
    elif not standings.leaderboards:
        st.write("No game of this season has scored yet.")
    for board in standings.leaderboards:
        st.subheader(plain(board.title))
        table(LEADERBOARD_HEADINGS, [row.in_words() for row in board.players], right=("net",))
    for note in standings.notes:
        st.caption(plain(note.text("on the Night page")))
    bullets("Corrections", standings.corrections)
    if page.movement:
        st.header("Night by night")
        charts.ranks(page.movement)


def _points(page: SeasonPage) -> None:
    rows = {row.account: row for row in page.standings.players}
    chosen = rows[st.selectbox("Player", rows, format_func=lambda account: rows[account].player, width=320)]
    games = [
        game._asdict() | {"day": night_link(game.day, game.day), "counted": "" if game.counted else "dropped"}
        for game in chosen.results
    ]
    table({"day": "Night", "points": "Points", "place": "Place", "field": "Of", "title": "Game", "counted": ""}, games)


def _finals(seats: list[Qualifier]) -> None:
    finals = list(dict.fromkeys(seat.final for seat in seats))
    if not finals:
        st.write("Nobody has qualified yet.")
    for final in finals:
        with st.expander(plain(final), expanded=final == finals[0]):
            table({"player": "Player", "why": "Why"}, [seat._asdict() for seat in seats if seat.final == final])

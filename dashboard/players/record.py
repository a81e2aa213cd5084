"""A player's rank, points, money and nights."""

from collections.abc import Sequence

import streamlit as st

from auditor.league.league import League
from auditor.stats.filters import Filter
from auditor.stats.tournaments import Tournaments, tournaments_of
from auditor.views.payments import own_payments
from auditor.views.player_record import (
    MAY_CHANGE,
    RECENT_GAMES,
    PlayedGame,
    Record,
    latest_season,
    recent_games,
    records,
    tournament_tiles,
)
from dashboard.money.season import earlier_dues, season_money
from dashboard.players.figures import draw, show_tiles
from dashboard.session import query
from dashboard.widgets import address, anchor, bullets, line, night_link

_FIRST_GAMES = 40
_LATEST_PAYMENTS = 5


@query
def records_of(league: League, season: str | None, *accounts: str) -> list[Record]:
    people = [league.people[account] for account in accounts]
    found = records(league, people, season)
    return [found[person.key] for person in people]


@query
def _latest_season(league: League, account: str) -> str | None:
    return latest_season(league, league.people[account])


@query
def _recent(league: League, account: str, most: int) -> list[PlayedGame]:
    return recent_games(league, league.people[account], most)


@query
def _tournaments(league: League, account: str, season: str | None) -> Tournaments:
    person = league.people[account]
    return tournaments_of(league, [person], Filter(season))[person.key]


def season_of_rank(account: str, season: str | None) -> str | None:
    """A rank needs a season, so over all time it is the latest that they played in."""
    return season or _latest_season(account)


def show_standing(account: str, season: str | None) -> None:
    (record,) = records_of(season_of_rank(account, season), account)
    if record.season:
        line("In the season", anchor(record.season, address("league", season=record.season)))
    show_tiles(record.tiles)
    if any(tile.provisional for tile in record.tiles):
        st.caption("\\" + MAY_CHANGE)


def show_recent(account: str, season: str | None) -> None:
    st.subheader("Recent nights")
    _show_games(records_of(season, account)[0].recent if season else _recent(account, RECENT_GAMES))


def show_payments(account: str, season: str | None) -> None:
    """Those of the season of their rank, and whatever is still due from earlier ones."""
    season = season_of_rank(account, season)
    purses = [*season_money(season).purses, *earlier_dues(season)] if season else []
    own = [(purse.balances, person) for purse in purses for person in purse.balances.lines if person.key == account]
    if own:
        st.subheader("Payments")
    for balances, person in own:
        due, paid = own_payments(balances, person)
        name = balances.season.name
        bullets(f"Season {name}", [*(due or ["Owes nothing, and is owed nothing"]), *paid[:_LATEST_PAYMENTS]])
        line(anchor("Where that comes from", address("money", season=name, tab="balances", player=account)))


def show_results(account: str, season: str | None) -> None:
    tournaments = _tournaments(account, season)
    if tournaments.played:
        st.subheader("Tournaments")
        show_tiles(tournament_tiles(tournaments))
    st.subheader("Games")
    latest = [] if season else _recent(account, _FIRST_GAMES)
    if len(latest) == _FIRST_GAMES and not st.toggle(f"List more than the latest {_FIRST_GAMES}"):
        _show_games(latest)
    else:
        _show_games(records_of(season, account)[0].games)


def _show_games(games: Sequence[PlayedGame]) -> None:
    if games:
        draw("games", games, lambda game: night_link(game.night, game.day))
    else:
        st.caption("No games yet.")

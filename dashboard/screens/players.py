"""The choice of player, and the table of everyone."""

from pathlib import Path

import streamlit as st

from auditor.html.pages import asset
from auditor.league.league import League
from auditor.stats.by_game import results_of, statistics_of
from auditor.stats.catalogue import HEADLINE
from auditor.stats.filters import Filter, count_hands
from auditor.stats.players import PlayerRow
from auditor.views.figures import rate_text, win_rate
from auditor.views.player import player_names
from auditor.views.wording import count
from dashboard.players.choice import ALL, choose_hands, everyone, hands_text, offer, players_address
from dashboard.players.figures import coloured
from dashboard.players.page import show_player
from dashboard.session import query
from dashboard.widgets import anchor, plain, table

_FIRST_PLAYERS = 100  # a fast-fold table has thousands
_count_hands = query(count_hands)


@query
def _names_and_seasons(league: League) -> tuple[dict[str, str], list[str]]:
    return player_names(league), [season.name for season in reversed(league.settings.seasons)]


@query
def _person(league: League, account: str) -> tuple[str, list[str]]:
    """An old link may name any of a person's accounts."""
    person = league.people[account]
    return person.key, [name for name in league.people.known_as(person) if name != person.name]


def show() -> None:
    st.html(f"<style>{asset('player.css')}{Path(__file__).with_suffix('.css').read_text('utf-8')}</style>")
    names, seasons = _names_and_seasons()
    wanted = st.query_params.get("player", ALL)
    account, other_names = _person(wanted) if ":" in wanted else (wanted, [])
    if account != wanted:
        st.query_params["player"] = account
    st.title(plain(names.get(account, "Players")))
    if not names:
        st.info("Nobody has played yet. Players appear here once a log has been added.")
        return
    with st.container(horizontal=True):
        chosen = offer("Player", {ALL: "Everyone"} | names, "player")
        season = offer("Season", {ALL: "All time"} | {name: name for name in seasons}, "season")
        if chosen is None:
            filter = choose_hands(season, None)
            order = offer("Order by", _orders(filter.game), "order") or "hands"
    if chosen is None:
        _show_everyone(filter, order)
        return
    show_player(names[chosen], chosen, season)
    if other_names:
        st.caption(plain(f"Has also played as {', '.join(other_names)}."))


def _figures(game: str | None) -> dict[str, tuple[str, str]]:
    """The title and the meaning of each column that needs explaining."""
    statistics = statistics_of(game)
    rates = {key: (statistics[key].title, statistics[key].meaning) for key in HEADLINE}
    return {"bb_per_100": results_of(game)["bb_per_100"]} | rates


def _orders(game: str | None) -> dict[str, str]:
    return {"hands": "Hands played", "net": "Net"} | {key: title for key, (title, _) in _figures(game).items()}


def _show_everyone(filter: Filter, order: str) -> None:
    rows = sorted(everyone(filter, HEADLINE), key=lambda row: _figure(row, order), reverse=True)
    if not rows:
        st.info("No hands fit this choice. Pick a player to see their results.")
        return
    st.caption(plain(f"{hands_text(filter)}: {count(len(rows), 'player')}. Click one to open their page."))
    covered, played = _count_hands(filter), _count_hands(Filter(filter.season))
    if covered < played:
        st.caption(f"This covers {covered:,} of the {played:,} hands played. The lists above lead to the others.")
    if len(rows) > _FIRST_PLAYERS and not st.toggle(f"List all {len(rows):,}"):
        rows = rows[:_FIRST_PLAYERS]
    orders = _orders(filter.game)
    on_a_phone = order if order not in ("hands", "net") else "vpip"
    table(
        {"player": "Player"} | orders | {"hands": "Hands"},
        list(map(_cells, rows)),
        right=orders,
        wide_only=orders.keys() - {"hands", "net", on_a_phone},
        row_link=lambda row: row["address"],
    )
    meanings = (f"**{plain(title)}:** {plain(meaning)}" for title, meaning in _figures(filter.game).values())
    st.caption("  \n".join(meanings))


def _figure(row: PlayerRow, key: str) -> float:
    return row.figures.rates[key].share if key in HEADLINE else float(getattr(row.figures, key) or 0)


def _cells(row: PlayerRow) -> dict[str, object]:
    figures, to = row.figures, players_address(player=row.account, unit=row.unit)
    return {
        "address": to,
        "player": anchor(row.player, to),
        "hands": figures.hands,
        "net": coloured(figures.net, row.unit),
        "bb_per_100": win_rate(figures),
    } | {key: rate_text(figures.rates[key]) for key in HEADLINE}

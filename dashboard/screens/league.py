"""A season: standings and their movement, qualification, and money."""

from typing import Any

import streamlit as st

from auditor.league.league import League
from auditor.league.season.actions import mark_paid
from auditor.league.settings import LeagueSettings
from auditor.league.user_input import read_money
from auditor.views.season import STANDINGS_HEADINGS, season_page
from dashboard import charts
from dashboard.session import change, is_organiser, query
from dashboard.widgets import advice, bullets, choose, link, plain, table


@query
def _league(league: League) -> tuple[LeagueSettings, str]:
    return league.settings, league.season().name if league.settings.seasons else ""


@query
def _season(league: League, name: str, venue: str | None) -> dict[str, Any]:
    return season_page(league, league.season(name), venue)


def show() -> None:
    settings, current = _league()
    heading, seasons, *venues = st.columns([2, 1, *[1] * bool(settings.venues)], vertical_alignment="bottom")
    heading.title(plain(settings.name or "League"))
    if not settings.seasons:
        st.write("A season adds up points and money over your nights. There is none yet.")
        if is_organiser():
            link("settings", "Start a season")
        return
    with seasons:
        name = choose("Season", {name: name for name in (current, *(each.name for each in settings.seasons))}, "season")
    venue = ""
    for column in venues:
        with column:
            venue = choose("Venue", {"": "All venues"} | {each: each for each in settings.venues}, "venue")
    page = _season(name, venue or None)
    tabs = st.tabs(["Standings", "Money", *["Finals"] * (page["qualifiers"] is not None)])
    with tabs[0]:
        _standings(page)
    with tabs[1]:
        _money(name, page)
    for tab in tabs[2:]:
        with tab:
            _finals(page["qualifiers"])


def _standings(page: dict[str, Any]) -> None:
    if not page["players"]:
        st.write("No game of this season has scored yet.")
        return
    table(STANDINGS_HEADINGS, page["rows"])
    for note in page["notes"]:
        st.caption(advice(note))
    bullets("Corrections", page["corrections"])
    if page["movement"]:
        st.header("Night by night")
        charts.ranks(page["movement"])
    st.header("Where the points came from")
    players = {row["account"]: row for row in page["players"]}
    player = players[st.selectbox("Player", players, format_func=lambda key: players[key]["player"], width=320)]
    games = [game | {"counted": "" if game["counted"] else "dropped"} for game in player["results"]]
    table({"day": "Night", "points": "Points", "place": "Place", "field": "Of", "title": "Game", "counted": ""}, games)
    link("players", f"{player['player']}'s statistics", player=player["account"])


def _money(season: str, page: dict[str, Any]) -> None:
    if not page["accounts"]:
        st.write("No game of this season has been played for money.")
    for account in page["accounts"]:
        currency = account["currency"] or ""
        balances, payments = st.columns(2, gap="large")
        with balances:
            st.caption(plain(f"A negative balance is owed. The fund has taken in {account['fund']}."))
            table({"player": "Player", "balance": f"Balance {currency}"}, account["players"])
        with payments:
            st.caption("These payments would settle everything." if account["payments"] else "Everything is settled.")
            keys = {row["player"]: row["account"] for row in account["players"]}
            for payment in account["payments"]:
                with st.container(horizontal=True, vertical_alignment="center"):
                    st.markdown(plain(f"{payment['from']} pays {payment['to']} {payment['amount']}"), width="stretch")
                    # Keyed by what is paid, so that a double click cannot land on the payment that moves up.
                    paid = is_organiser() and st.button("Mark as paid", key=f"paid-{currency}-{payment}")
                if paid:
                    _pay(season, keys[payment["from"]], keys[payment["to"]], str(payment["amount"]), currency)
        with st.expander("Where a balance came from"):
            lines = {row["player"]: row["lines"] for row in account["players"]}
            player = st.selectbox("Player", lines, key=f"lines-{currency}", width=320)
            table({"day": "Day", "what": "What", "amount": f"Amount {currency}"}, lines.get(player, []))
        if is_organiser():
            with st.expander("Record another payment"), st.form(f"pay-{currency}", True, border=False):
                st.caption("To undo a payment, record it the other way round.")
                payer, payee = st.selectbox("From", keys, None), st.selectbox("To", keys, None)
                amount = st.text_input("Amount")
                if st.form_submit_button("Record") and payer and payee:
                    _pay(season, keys[payer], keys[payee], amount, currency)


def _pay(season: str, payer: str, payee: str, amount: str, currency: str) -> None:
    change(
        lambda league: mark_paid(league, league.season(season), payer, payee, read_money(amount, "Amount"), currency),
        "Recorded.",
    )


def _finals(seats: list[dict[str, Any]]) -> None:
    finals = list(dict.fromkeys(seat["final"] for seat in seats))
    if not finals:
        st.write("Nobody has qualified yet.")
    for final in finals:
        with st.expander(plain(final), expanded=final == finals[0]):
            table({"player": "Player", "why": "Why"}, [seat for seat in seats if seat["final"] == final])

"""A season: standings and their movement, qualification, and money."""

import streamlit as st

from auditor.league.league import League
from auditor.league.season.paying import mark_paid
from auditor.league.settings import LeagueSettings
from auditor.league.user_input import read_money
from auditor.views.leaderboard import LEADERBOARD_HEADINGS
from auditor.views.season import STANDINGS_HEADINGS, BalanceSheet, Qualifier, SeasonPage, Settlement, season_page
from dashboard import charts
from dashboard.session import change, is_organiser, query
from dashboard.widgets import bullets, choose, link, plain, table
from parser.money import format_money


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
    tabs = st.tabs(["Standings", "Money"] if page.qualifiers is None else ["Standings", "Money", "Finals"])
    with tabs[0]:
        _standings(page)
    with tabs[1]:
        if not page.balances:
            st.write("No game of this season has been played for money.")
        for sheet in page.balances:
            _money(name, sheet)
    if page.qualifiers is not None:
        with tabs[2]:
            _finals(page.qualifiers)


def _standings(page: SeasonPage) -> None:
    standings = page.standings
    for board in standings.leaderboards:
        st.subheader(plain(board.title))
        table(LEADERBOARD_HEADINGS, [row.in_words() for row in board.players], right=("net",))
    if standings.players:
        table(STANDINGS_HEADINGS, [row._asdict() | {"moved": row.arrow} for row in standings.players])
    elif not standings.leaderboards:
        st.write("No game of this season has scored yet.")
    for note in standings.notes:
        st.caption(plain(note.text("on the Night page")))
    bullets("Corrections", standings.corrections)
    if not standings.players:
        return
    if page.movement:
        st.header("Night by night")
        charts.ranks(page.movement)
    st.header("Where the points came from")
    rows = {row.account: row for row in standings.players}
    chosen = rows[st.selectbox("Player", rows, format_func=lambda account: rows[account].player, width=320)]
    games = [game._asdict() | {"counted": "" if game.counted else "dropped"} for game in chosen.results]
    table({"day": "Night", "points": "Points", "place": "Place", "field": "Of", "title": "Game", "counted": ""}, games)
    link("players", f"{chosen.player}'s statistics", player=chosen.account)


def _money(season: str, sheet: BalanceSheet) -> None:
    currency = sheet.currency
    statements = {each.player: each for each in sheet.players}
    balances, payments = st.columns(2, gap="large")
    with balances:
        st.caption(plain(f"A negative balance is owed. The fund has taken in {format_money(sheet.fund)}."))
        rows = [{"player": each.player, "balance": format_money(each.balance)} for each in sheet.players]
        table({"player": "Player", "balance": f"Balance {currency}"}, rows, right=("balance",))
    with payments:
        st.caption("These payments would settle everything." if sheet.payments else "Everything is settled.")
        for payment in sheet.payments:
            _settlement(season, payment, currency)
    with st.expander("Where a balance came from"):
        if player := st.selectbox("Player", statements, key=f"lines-{currency}", width=320):
            headings = {"day": "Day", "what": "What", "amount": f"Amount {currency}"}
            table(headings, statements[player].rows(), right=("amount",))
    if is_organiser():
        with st.expander("Record another payment"), st.form(f"pay-{currency}", clear_on_submit=True, border=False):
            st.caption("To undo a payment, record it the other way round.")
            payer = st.selectbox("From", statements, index=None)
            payee = st.selectbox("To", statements, index=None)
            amount = st.text_input("Amount")
            if st.form_submit_button("Record") and payer and payee:
                _pay(season, statements[payer].account, statements[payee].account, amount, currency)


def _settlement(season: str, payment: Settlement, currency: str) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(plain(payment.text), width="stretch")
        # Keyed by what is paid, so that a double click cannot land on the payment that moves up.
        paid = is_organiser() and st.button("Mark as paid", key=f"paid-{currency}-{payment.text}")
    if paid:
        _pay(
            season, payment.payer.account, payment.payee.account, format_money(payment.amount, grouped=False), currency
        )


def _pay(season: str, payer: str, payee: str, amount: str, currency: str) -> None:
    change(
        lambda league: mark_paid(league, league.season(season), payer, payee, read_money(amount, "Amount"), currency),
        "Recorded.",
    )


def _finals(seats: list[Qualifier]) -> None:
    finals = list(dict.fromkeys(seat.final for seat in seats))
    if not finals:
        st.write("Nobody has qualified yet.")
    for final in finals:
        with st.expander(plain(final), expanded=final == finals[0]):
            table({"player": "Player", "why": "Why"}, [seat._asdict() for seat in seats if seat.final == final])

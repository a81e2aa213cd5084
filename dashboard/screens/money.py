"""A season's balances, and the payments that would settle them."""

import streamlit as st

from auditor.league.league import League
from auditor.league.season.paying import mark_paid
from auditor.league.user_input import read_money
from auditor.views.season import BalanceSheet, Settlement, balance_sheets
from dashboard.session import change, is_organiser, query
from dashboard.widgets import choose, plain, table
from parser.money import format_money


@query
def _seasons(league: League) -> list[str]:
    seasons = league.settings.seasons
    return [each.name for each in (league.season(), *seasons)] if seasons else []


@query
def _sheets(league: League, name: str) -> list[BalanceSheet]:
    season = league.season(name)
    return balance_sheets(league, season, league.season_results(season))


def show() -> None:
    st.title("Money")
    seasons = _seasons()
    name = choose("Season", {each: each for each in seasons}, "season") if seasons else ""
    sheets = _sheets(name) if name else []
    if not sheets:
        st.write("No game of this season has been played for money.")
    for sheet in sheets:
        _money(name, sheet)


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

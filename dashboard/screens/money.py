"""A season's money: who is to pay whom, each game's own list, the balances, and what has been paid."""

import streamlit as st

from auditor.export.serializing import to_csv
from auditor.league.results.model import FUND
from auditor.views.season import BalanceSheet, Statement, balance_table
from dashboard.money.due import show_due
from dashboard.money.night import night_payments
from dashboard.money.paid import show_paid
from dashboard.money.rows import style
from dashboard.money.season import season_money, season_names
from dashboard.money.wording import money
from dashboard.widgets import (
    address,
    anchor,
    choose,
    line,
    night_link,
    plain,
    player_link,
    provisional,
    table,
    tabs,
)


def show() -> None:
    style()
    st.title("Money")
    names = season_names()
    if not names:
        line("Money is added up by season, and there is none yet.", anchor("Start one", address("settings")))
        return
    season = choose("Season", {name: name for name in names}, "season") if len(names) > 1 else names[0]
    parts = {"To pay": show_due, "By game": _by_game, "Balances": _balances, "Paid": show_paid}
    parts[tabs(list(parts))](season)


def _by_game(season: str) -> None:
    found = season_money(season)
    if not found.games:
        st.write("No game of this season has been played for money.")
        return
    games = {result.game: result for result in found.games}
    key = choose("Game", {key: result.label for key, result in games.items()}, "game")
    night_payments(key)
    rows = []
    for result in found.games:
        lines = found.lists.get(result.game)
        paid = "Not known yet" if lines is None else f"{sum(not each.left for each in lines)} of {len(lines)}"
        to = address("money", season=season, tab="by-game", game=result.game)
        rows.append({"night": night_link(result.day, result.day), "game": anchor(result.title, to), "paid": paid})
    if len(rows) > 1:
        st.subheader("Every game")
        table({"night": "Night", "game": "Game", "paid": "Paid"}, rows, right=("paid",))


def _balances(season: str) -> None:
    sheets = [purse.sheet for purse in season_money(season).purses]
    if not sheets:
        st.write("No game of this season has payments yet.")
        return
    for sheet in sheets:
        for statement in sheet.players:
            if statement.account == st.query_params.get("player"):
                _statement(statement, sheet.currency)
    for sheet in sheets:
        _sheet(season, sheet)
    st.download_button("Download the balances", to_csv(*balance_table(sheets)), "balances.csv", on_click="ignore")


def _sheet(season: str, sheet: BalanceSheet) -> None:
    fund = f" The season fund has taken in {money(sheet.fund, sheet.currency)}." if sheet.fund else ""
    st.caption(plain(f"Choose a row to see where its balance came from.{fund}"))
    rows = []
    for each in sheet.players:
        amount = money(abs(each.balance), sheet.currency)
        figure = provisional(amount) if each.provisional else amount
        to = address("money", season=season, tab="balances", player=each.account)
        owed, owes = (figure if each.balance > 0 else ""), (figure if each.balance < 0 else "")
        rows.append({"player": anchor(each.player, to), "owed": owed, "owes": owes, "to": to})
    headings = {"player": "Player", "owed": "Is owed", "owes": "Owes"}
    table(headings, rows, right=("owed", "owes"), row_link=lambda row: row["to"])


def _statement(statement: Statement, currency: str) -> None:
    amount = money(abs(statement.balance), currency)
    stands = f"is owed {amount}" if statement.balance > 0 else f"owes {amount}" if statement.balance else "is square"
    with st.container(border=True):
        name = statement.player if statement.account == FUND.key else player_link(statement.player, statement.account)
        line(name, f"{stands}{', provisionally' if statement.provisional else ''}.")
        rows = [each._asdict() | {"amount": money(each.amount, currency)} for each in statement.lines]
        table({"day": "Day", "what": "What", "amount": "Amount"}, rows, right=("amount",))

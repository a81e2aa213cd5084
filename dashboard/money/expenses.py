"""What one player bought for the night, shared out in its payments."""

import streamlit as st

from auditor.errors import FloorcallError
from auditor.league.actions.expenses import share_expense
from auditor.league.league import League
from auditor.league.people import Person, distinct_names
from auditor.league.results.model import Result
from auditor.league.terms import Expense
from auditor.league.user_input import read_money
from dashboard import writing
from dashboard.money.rows import row
from dashboard.money.wording import money
from dashboard.session import is_organiser, query
from dashboard.writing import Act, Question


def read_sum(text: str) -> int:
    amount = read_money(text, "Amount")
    if not amount:
        raise FloorcallError("Give an amount above 0.")
    return amount


@query
def _expenses(league: League, key: str) -> list[tuple[Expense, Person | None, list[str]]]:
    """Each with its buyer, if they played, and the names of those who share it."""
    (result,) = league.results([key], check=False)
    players = [player.person for player in result.players]

    def person(name: str) -> Person | None:
        found = league.people.called(name, players)
        return found[0] if len(found) == 1 else None

    return [
        (each, person(each.paid_by), [found.name for found in map(person, each.among) if found])
        for each in result.terms.expenses
    ]


def expenses(result: Result) -> None:
    listed = _expenses(result.game)
    if not listed and not is_organiser():
        return
    with st.expander("Shared expenses, such as pizza", expanded=bool(listed)):
        for expense, buyer, sharers in listed:
            _expense(result, expense, buyer, sharers)
        if is_organiser():
            _add(result)


def _expense(result: Result, expense: Expense, buyer: Person | None, sharers: list[str]) -> None:
    what, amount = expense.what or "expenses", money(expense.amount, result.currency)
    name = buyer.name if buyer else "Someone who did not play"
    key = f"expense-{result.game}-{expense!r}"
    shared = f"Shared by {', '.join(sharers) or 'all who played'}" if buyer else "Not shared"
    with row(key, f"{name} paid for {what}:", amount=amount, detail=[shared]):
        if buyer:
            remove = Act(
                lambda league: share_expense(league, result.game, buyer.key, 0, expense.what),
                f"Removed {amount} for {what}.",
                Question("Remove this expense?", [f"{name} paid {amount} for {what}. The payments will change."]),
                why="An expense was removed",
            )
            writing.button("Remove", remove, key=key)


def _add(result: Result) -> None:
    names: dict[str, str] = {
        person.key: name for person, name in distinct_names(player.person for player in result.players).items()
    }
    accounts = sorted(names, key=lambda account: names[account].casefold())
    with writing.form(f"add-expense-{result.game}") as form:
        with st.container(horizontal=True):
            buyer = form.field(st.selectbox, "Paid by", accounts, index=None, format_func=names.get, required=True)
            what = form.field(st.text_input, "For", max_chars=100, read=str.strip, required=True)
            amount = form.field(st.text_input, "Cost", read=read_sum, required=True)
        among = form.field(st.multiselect, "Shared by", accounts, format_func=names.get, placeholder="All who played")

        def replaces() -> Question | None:
            for old, person, _ in _expenses(result.game):
                if person and person.key == buyer.value and old.what.casefold() == what.value.casefold():
                    was = f"{person.name} already paid {money(old.amount, result.currency)} for {old.what}."
                    return Question("Replace this expense?", [was], "Replace")
            return None

        add = Act(
            lambda league: share_expense(league, result.game, buyer.value, amount.value, what.value, among.value),
            lambda: f"{names[buyer.value]}'s {money(amount.value, result.currency)} for {what.value} is shared out.",
            replaces,
            why="An expense was shared",
        )
        form.submit("Share the expense", add)

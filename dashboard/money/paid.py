"""The payments that have been recorded, and taking one back."""

from functools import partial

import streamlit as st

from auditor.export.serializing import to_csv
from auditor.league.league import League
from auditor.league.season.paying import undo_payment
from auditor.views.payments import payment_rows
from dashboard import writing
from dashboard.money.rows import row, who
from dashboard.money.season import season_money
from dashboard.money.wording import money
from dashboard.session import query
from dashboard.writing import Act

_PAGE = 30


@query
def _rows(league: League, season: str) -> dict[object, dict[str, object]]:
    return {each["number"]: each for each in payment_rows(league, league.season(season))}


def show_paid(season: str) -> None:
    rows = list(_rows(season).values())
    if not rows:
        st.write("No payment has been recorded in this season.")
        return
    shows_all = len(rows) <= _PAGE or st.toggle(f"Show all {len(rows):,}")
    paid_rows(season, latest=len(rows) if shows_all else _PAGE, taken_back=True)
    st.download_button("Download the payments", to_csv(list(rows[0]), rows), "payments.csv", on_click="ignore")


def paid_rows(season: str, *, latest: int, taken_back: bool = False) -> None:
    """Newest first."""
    recorded = [
        (each, purse)
        for purse in season_money(season).purses
        for each in (purse.balances.recorded if taken_back else purse.balances.in_force)
    ]
    rows = _rows(season)
    for (entry, payment, _, undone_by), purse in sorted(recorded, key=lambda each: -each[0].entry.number)[:latest]:
        facts = rows.get(entry.number, {})
        detail = "Taken back" if undone_by else "", facts.get("day"), facts.get("game"), entry.note
        words = who(purse.named(payment.payer)), "to" if undone_by else "paid", who(purse.named(payment.payee))
        key = f"payment-{entry.number}"
        with row(key, *words, amount=money(payment.amount, entry.currency), detail=detail, done=not undone_by):
            if not undone_by:
                done = f"No longer marked as paid: {purse.sentence(payment, 'pays')}."
                untick = Act(partial(undo_payment, number=entry.number), done)
                writing.button("Take back", untick, key=f"untick-{key}")

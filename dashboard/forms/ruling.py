"""Opening a dispute on a hand, and ruling on it. `form` tells one use of a form from the next."""

from typing import Any

import streamlit as st

from auditor.league import actions
from auditor.league.league import League
from auditor.league.people import distinct_names
from auditor.league.results.model import Result
from auditor.league.user_input import read_adjustment
from auditor.store.database import Row
from auditor.views.ruling_options import Case
from dashboard.session import change
from dashboard.widgets import plain
from parser.money import exact


def open_dispute(key: str, form: str) -> None:
    with st.form(f"dispute_{form}", border=False):
        note = st.text_area("Who objects, and to what")
        if st.form_submit_button("Open the dispute"):
            change(lambda league: actions.rule(league, key, "disputed", note=note), "The dispute is open.")


def make_ruling(key: str, result: Result, cases: list[Case], rulings: list[Row], form: str) -> None:
    case = cases[0]
    if len(cases) > 1:
        case = st.selectbox("About", cases, format_func=lambda case: case.label)
    else:
        st.caption(plain(case.label))
    decision = st.radio("Decision", ["Uphold", "Dismiss"], horizontal=True, key=f"decision_{form}")
    with st.form(f"rule_{form}_{cases.index(case)}", border=False):
        note = st.text_area("Why")
        typed = _adjustment(result, case) if decision == "Uphold" else {}
        earlier = {r["ruling"]: r["text"] for r in rulings if r["decision"] != "disputed" and not r["withdrawn"]}
        withdraws = None
        if earlier:
            withdraws = st.selectbox("In place of", list(earlier), None, earlier.__getitem__, placeholder="No other")
        if not st.form_submit_button("Record the ruling", type="primary"):
            return

    def record(league: League) -> None:
        amounts = read_adjustment(*(typed.get(name, "") for name in ("chips", "money", "points")))
        fields: dict[str, Any] = typed | amounts | {"note": note, "withdraws": withdraws}
        if not (any(amounts.values()) or typed.get("place")):  # the player then only says which finding is meant
            fields |= {"player": case.about, "payer": ""}
        actions.rule(league, key, "upheld" if decision == "Uphold" else "dismissed", code=case.code, **fields)

    change(record, "The ruling is recorded.", why=note)


def _adjustment(result: Result, case: Case) -> dict[str, Any]:
    names: dict[str, str] = {
        person.key: name for person, name in distinct_names(each.person for each in result.players).items()
    }
    keys = list(names)

    def person(column: Any, label: str, suggested: str, nobody: str) -> str:
        index = keys.index(suggested) if suggested in names else None
        return column.selectbox(label, keys, index, names.__getitem__, placeholder=nobody) or ""

    left, right = st.columns(2)
    typed: dict[str, Any] = {
        "player": person(left, "Who gets an adjustment", case.payee, "Nobody"),
        "payer": person(right, "From", case.payer, "All the others, equally"),
    }
    columns = st.columns(4 if result.kind == "tournament" else 3)
    typed["chips"] = columns[0].text_input("Chips", str(exact(case.chips)) if case.chips else "")
    typed["money"] = columns[1].text_input("Money")
    typed["points"] = columns[2].text_input("Points", help="Negative for a penalty.")
    if result.kind == "tournament":
        typed["place"] = columns[3].number_input("New place", 1, max(result.field_size, 1), None)
    return typed

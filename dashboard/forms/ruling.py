"""Opening a dispute on a hand, and ruling on it. `form` tells one use of a form from the next."""

from typing import Any

import streamlit as st

from auditor.league import actions
from auditor.league.actions.ruling import NO_DISPUTE
from auditor.league.league import League
from auditor.league.people import distinct_names
from auditor.league.results.model import Result
from auditor.league.user_input import read_adjustment
from auditor.views.ruling_options import RulingOption
from auditor.views.rulings import RulingView
from dashboard.session import change
from dashboard.widgets import plain
from parser.money import exact


def open_dispute(key: str, form: str) -> None:
    with st.form(f"dispute_{form}", border=False):
        note = st.text_area("Who objects, and to what")
        if st.form_submit_button("Open the dispute"):
            change(lambda league: actions.rule(league, key, "disputed", note=note), "The dispute is open.")


def make_ruling(key: str, result: Result, options: list[RulingOption], rulings: list[RulingView], form: str) -> None:
    waiting = {each.number: each.note for each in rulings if each.is_open}
    if waiting and options[0].code:
        options = [*options, RulingOption("The dispute alone")]
    option = options[0]
    if len(options) > 1:
        option = st.selectbox("About", options, format_func=lambda option: option.label)
    else:
        st.caption(plain(option.label))
    decision = st.radio("Decision", ["Uphold", "Dismiss"], horizontal=True, key=f"decision_{form}")
    with st.form(f"rule_{form}_{options.index(option)}", border=False):
        dispute = NO_DISPUTE
        if waiting:
            choices = waiting | {NO_DISPUTE: "None"} if option.code else waiting
            dispute = st.selectbox("The dispute that it answers", list(choices), format_func=choices.__getitem__)
        note = st.text_area("Why")
        entered = _adjustment(result, option) if decision == "Uphold" else {}
        earlier = {
            each.number: each.text
            for each in rulings
            if each.decision in ("upheld", "dismissed") and not each.withdrawn
        }
        withdraws = None
        if earlier:
            withdraws = st.selectbox("In place of", list(earlier), None, earlier.__getitem__, placeholder="No other")
        if not st.form_submit_button("Record the ruling", type="primary"):
            return

    def save(league: League) -> None:
        amounts = read_adjustment(*(entered.get(name, "") for name in ("chips", "money", "points")))
        fields: dict[str, Any] = entered | amounts | {"note": note, "withdraws": withdraws, "dispute": dispute}
        if not (any(amounts.values()) or entered.get("place")):  # the player then only says which finding is meant
            fields |= {"player": option.about, "payer": ""}
        actions.rule(league, key, "upheld" if decision == "Uphold" else "dismissed", code=option.code, **fields)

    change(save, "The ruling is recorded.", why=note)


def _adjustment(result: Result, option: RulingOption) -> dict[str, Any]:
    names: dict[str, str] = {
        person.key: name for person, name in distinct_names(each.person for each in result.players).items()
    }
    keys = list(names)

    def person(column: Any, label: str, suggested: str, nobody: str) -> str:
        index = keys.index(suggested) if suggested in names else None
        return column.selectbox(label, keys, index, names.__getitem__, placeholder=nobody) or ""

    left, right = st.columns(2)
    entered: dict[str, Any] = {
        "player": person(left, "Who gets an adjustment", option.payee, "Nobody"),
        "payer": person(right, "From", option.payer, "All the others, equally"),
    }
    columns = st.columns(4 if result.kind == "tournament" else 3)
    entered["chips"] = columns[0].text_input("Chips", str(exact(option.chips)) if option.chips else "")
    entered["money"] = columns[1].text_input("Money")
    entered["points"] = columns[2].text_input("Points", help="Negative for a penalty.")
    if result.kind == "tournament":
        entered["place"] = columns[3].number_input("New place", 1, max(result.field_size, 1), None)
    return entered

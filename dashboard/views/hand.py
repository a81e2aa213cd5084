"""One hand in the replayer, with its disputes and the organiser's forms."""

import re
from typing import Any, NamedTuple

import streamlit as st

from auditor.league import organising
from auditor.league.book import Book
from auditor.league.model import Result
from auditor.league.people import distinct_names
from auditor.publish import results
from auditor.publish.cases import Case, cases_in
from auditor.publish.hand_search import Search, search_hands
from auditor.publish.replayer import VERDICTS, Data, asset, hand_html, replayer_data
from auditor.publish.rulings import hand_rulings
from auditor.store.games import SITE_NAMES, find_hand, local
from dashboard.session import change, is_organiser, query
from dashboard.widgets import choose, go_to, link, pick_row, plain, table
from parser.money import exact, read_amount

# The step is read from the address in the browser, so stepping never calls the server and a redraw keeps the place.
_MOUNT = """
export default function ({ parentElement, data }) {
  const link = step => {
    const address = new URL(location.href);
    address.search = new URLSearchParams({ hand: data.key, step });
    return address.href;
  };
  const asked = new URLSearchParams(location.search);
  const step = asked.get("hand") === data.key ? asked.get("step") : null;
  const holder = parentElement.querySelector("#holder");
  holder.unmount?.();
  holder.unmount = mountReplayer(holder, data, { step, link });
  return () => holder.unmount();
}
"""
_MOST_LISTED = 5_000
_search = query(search_hands)


class _Hand(NamedTuple):
    data: Data
    neighbours: dict[int, str]
    rulings: list[Data]
    result: Result
    cases: list[Case]
    page: str


@query
def _games(book: Book) -> dict[str, str]:
    labels = {}
    for dossier in reversed(book.dossiers.values()):
        for game in dossier.games:
            when = f"{local(game['started_at'], book.zone):%Y-%m-%d %H:%M} " if game["started_at"] else ""
            labels[game["game"]] = when + (dossier.declared("title") or game["title"] or SITE_NAMES[game["site"]])
    return labels


@query
def _hand(book: Book, key: str, private: bool) -> _Hand:
    row = find_hand(book.database, key)
    near = book.database.rows(
        "SELECT ordinal - $n AS away, hand FROM hands WHERE game = $game AND abs(ordinal - $n) = 1",
        game=row["game"],
        n=row["ordinal"],
    )
    (result,) = book.results(book.holding([row["game"]]), check=private)
    return _Hand(
        replayer_data(book, row, private=private), {each["away"]: each["hand"] for each in near},
        hand_rulings(book, row), result, cases_in(book, row, result) if private else [], hand_html(book, row),
    )  # fmt: skip


def show() -> None:
    if key := st.query_params.get("hand"):
        _show_hand(_hand(key, is_organiser()))
    else:
        _pick()


def _pick() -> None:
    st.title("Replayer")
    if not (games := _games()):
        st.info("There are no hands to replay until a log has been imported.")
        return
    game = choose("Game", games, "game")
    link("disputes", "Search by players, time or cards")
    found = _search(Search(game=game), private=False, limit=_MOST_LISTED)
    st.caption("Click a hand to replay it." + f" These are the first {_MOST_LISTED:,}." * (found.total > _MOST_LISTED))
    headings = {"number": "Hand", "time": "Time", "pot": "Pot", "paid": "Paid to", "board": "Board", "state": "Verdict"}
    rows = [hand | {"time": hand["when"][-5:], "state": VERDICTS[hand["verdict"]]} for hand in found.hands]
    if picked := pick_row(headings, rows, f"hands_{game}"):
        go_to("hand", hand=picked["hand"])


def _show_hand(hand: _Hand) -> None:
    key = hand.data["key"]
    with st.container(horizontal=True, vertical_alignment="center"):
        for away, label in ((-1, "← Previous hand"), (1, "Next hand →")):
            if st.button(label, disabled=away not in hand.neighbours):
                go_to("hand", hand=hand.neighbours[away])
        link("hand", f"All hands of {hand.result.label}", game=hand.data["game"])
    replayer = st.components.v2.component(
        "replayer", html='<div id="holder"></div>', css=asset("replayer.css"), js=asset("replayer.js") + _MOUNT
    )
    replayer(data=hand.data, key="replayer")
    st.download_button(
        "Download the replay and evidence", hand.page, f"hand-{re.sub(r'[^A-Za-z0-9-]', '-', key)}.html", "text/html",
        help="One file that opens in any browser. It leaves out cards that were never shown.", on_click="ignore",
    )  # fmt: skip

    st.subheader("Disputes and rulings")
    for ruling in hand.rulings:
        st.container(border=True).markdown(plain(ruling["text"]))
    if not hand.rulings:
        st.caption("Nobody has disputed this hand." + " To do so, tell the organiser." * (not is_organiser()))
    if any(ruling["decision"] != "disputed" for ruling in hand.rulings):
        _show_effect(hand)
    if is_organiser():
        # Its key changes with each entry, so a form that has been used comes back closed and empty.
        form = f"{key}_{len(hand.rulings)}"
        with st.expander("Open a dispute", key=f"disputing_{form}"):
            _dispute_form(key, form)
        with st.expander("Make a ruling", key=f"ruling_{form}"):
            _ruling_form(hand, form)


def _show_effect(hand: _Hand) -> None:
    result = hand.result
    st.markdown("**The result, after all rulings on this game**")
    if result.kind == "tournament" and any(ruling["chips"] for ruling in hand.rulings):
        st.caption("Tournament chips are only put on record. To change the result, give a place, money or points.")
    table(*results.table(result))
    if payments := results.payment_lines(result):
        st.caption(plain(". ".join(payments) + "."))


def _dispute_form(key: str, form: str) -> None:
    with st.form(f"dispute_{form}", border=False):
        note = st.text_area("Who objects, and to what")
        if st.form_submit_button("Open the dispute"):
            change(lambda book: organising.rule(book, key, "disputed", note=note), "The dispute is open.")


def _ruling_form(hand: _Hand, form: str) -> None:
    case = hand.cases[0]
    if len(hand.cases) > 1:
        case = st.selectbox("About", hand.cases, format_func=lambda case: case.label)
    else:
        st.caption(plain(case.label))
    decision = st.radio("Decision", ["Uphold", "Dismiss"], horizontal=True, key=f"decision_{form}")
    with st.form(f"rule_{form}_{hand.cases.index(case)}", border=False):
        note = st.text_area("Why")
        typed = _adjustment(hand.result, case) if decision == "Uphold" else {}
        earlier = {r["ruling"]: r["text"] for r in hand.rulings if r["decision"] != "disputed" and not r["withdrawn"]}
        withdraws = None
        if earlier:
            withdraws = st.selectbox("In place of", list(earlier), None, earlier.__getitem__, placeholder="No other")
        if not st.form_submit_button("Record the ruling", type="primary"):
            return
    try:
        amounts = {name: _amount(typed.pop(name, "")) for name in ("chips", "money", "points")}
    except ValueError as error:
        st.error(plain(f"{error}."))
        return
    fields: dict[str, Any] = (
        typed | amounts | {"points": exact(amounts["points"]), "note": note, "withdraws": withdraws}
    )
    if not (any(amounts.values()) or typed.get("place")):  # the player then only says which finding is meant
        fields |= {"player": case.about, "payer": ""}
    decided = "upheld" if decision == "Uphold" else "dismissed"
    change(
        lambda book: organising.rule(book, hand.data["key"], decided, code=case.code, **fields),
        "The ruling is recorded.",
        why=note,
    )


def _adjustment(result: Result, case: Case) -> dict[str, Any]:
    names = {person.key: name for person, name in distinct_names(each.person for each in result.players).items()}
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


def _amount(typed: str) -> int:
    text = typed.strip()
    return read_amount(text.removeprefix("-") or "0") * (-1 if text.startswith("-") else 1)

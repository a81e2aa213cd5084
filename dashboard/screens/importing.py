"""From dropped files to the night's verdict."""

from typing import NamedTuple

import streamlit as st

from auditor.intake.files import File, unpack
from auditor.intake.importing import audit_files
from auditor.league.league import League
from auditor.report import Report
from auditor.rules.editing import rule_titles, rules_named
from auditor.store.database import database_path
from auditor.views.wording import count
from dashboard.forms.demo import offer_demo, offer_to_leave_demo
from dashboard.forms.game import declare_game, enter_live_night
from dashboard.forms.people import offer, suggestions
from dashboard.session import is_organiser, organiser_only, query
from dashboard.widgets import go_to, plain
from parser.text import printable

_HOW_TO_GET_A_LOG = """
**PokerNow.** In the game, open *Log / Ledger* and choose *Download Full Log*. Add the ledger too, if you have it.

**PokerStars.** Before playing, tick *Save My Hand History* under *Settings → Playing History*, in English. That page
also opens the folder. A file holds only its owner's hands, so ask whoever lasted longest.
"""
_GAMES_TO_CONFIRM = 6


class _ImportedGame(NamedTuple):
    key: str
    label: str
    night: str
    kind_guessed: bool


def welcome() -> None:
    st.title("Was every hand played and paid by the rules?")
    if not is_organiser():
        st.write("The organiser has not added a night yet.")
        return
    st.write(
        "floorcall replays a night's log, checks each bet and pot, and works out places, points and who owes whom."
    )
    st.container(border=True).markdown(_HOW_TO_GET_A_LOG)
    with st.container(horizontal=True):
        if st.button("Import your first night", type="primary"):
            go_to("importing")
        offer_demo()


@query
def _imported(league: League, games: tuple[str, ...]) -> list[_ImportedGame]:
    guessed = {key for key, game in league.logged_games.items() if game["kind_guessed"]}
    results = league.results(league.holding(games), check=False)
    return [_ImportedGame(each.game, each.label, str(each.day), each.game in guessed) for each in results]


def show() -> None:
    organiser_only()
    offer_to_leave_demo()
    st.title("Import")
    if report := st.session_state.get("imported"):
        _confirm(report)
        return
    with st.form("import", border=False):
        uploads = st.file_uploader("Logs, ledgers, summaries or a zip of them", accept_multiple_files=True)
        titles = {"": "The season's rules, or else each site's own"} | rule_titles(database_path())
        rules = st.selectbox("Judge them by", titles, format_func=titles.__getitem__, width=520)
        asked = st.form_submit_button("Audit", type="primary")
    if asked and not uploads:
        st.error("Choose a file first.")
    elif asked:
        house = rules_named(database_path(), rules) if rules else None
        files = (
            part for upload in uploads for part in unpack(File(printable(upload.name), upload.getvalue(), named=True))
        )
        bar = st.progress(0.0, "Reading the logs")

        def advance(done: int, total: int) -> None:
            bar.progress(done / max(total, 1), f"Checked {done:,} of {total:,} hands")

        st.session_state["imported"] = audit_files(files, database_path(), house, 1, advance)
        st.rerun()
    with st.expander("How to get a log"):
        st.markdown(_HOW_TO_GET_A_LOG)
    with st.expander("Add a night that was played live, with no log"):
        enter_live_night()


def _confirm(report: Report) -> None:
    """Goes straight to the verdict when there is nothing to ask."""
    results = _imported(tuple(report.games))
    games, merges = suggestions(tuple(game.key for game in results))
    guessed = [game for game in results if game.kind_guessed]
    if results:
        st.write(f"Read {count(report.hands, 'hand')} in {count(len(results), 'game')}.")
    for refusal in report.unread:
        place = f"{refusal.file}, line {refusal.line}" if refusal.line else refusal.file
        st.error(plain(f"{place}: {refusal.reason}"))
    if not (results or report.unread):
        st.error("No poker log was found in these files.")
    for refusal in report.skipped:
        if refusal.may_be_log:
            st.warning(plain(f"Not read: {refusal.file}: {refusal.reason}"))
        else:
            st.caption(plain(f"Skipped {refusal.file}: {refusal.reason}"))
    if guessed:
        st.header("Is this what was played?")
        st.caption("The log does not say, so this is a guess from how the game went.")
    for game in guessed[:_GAMES_TO_CONFIRM]:
        with st.expander(plain(game.label), expanded=len(guessed) == 1):
            declare_game(game.key, confirming=True)
    if games or merges:
        st.header("Who is who?")
        offer(games, merges)
    has_questions = report.unread or report.skipped or guessed or games or merges or not results
    onward = "See the verdict" if results else "Try other files"
    if not has_questions or st.button(onward, type="secondary" if guessed else "primary"):
        del st.session_state["imported"]
        if results:
            go_to("night", night=results[-1].night, game=results[-1].key)
        st.rerun()

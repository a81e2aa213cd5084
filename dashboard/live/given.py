"""A ruling that has been given, opened from its link or from its night, with its replay."""

from collections.abc import Mapping
from pathlib import Path

import streamlit as st

from auditor.errors import FloorcallError
from auditor.league.actions.keeping import kept_rulings
from auditor.live.answer import Answer, MistypedHandError, judge
from auditor.live.passing_on import Case
from auditor.views.live_replay import live_replay
from auditor.views.night import night_title
from dashboard import replaying, writing
from dashboard.live.answers import show_answer
from dashboard.live.keeping import keeping, offer, offer_link
from dashboard.live.notation import NAME_SPACE
from dashboard.session import is_organiser, query
from dashboard.widgets import address, anchor, line, night_link, plain

_kept = query(kept_rulings)


def is_asked_for() -> bool:
    return "kept" in st.query_params or "ruling" in st.query_params


def show() -> None:
    asked = st.query_params
    line(anchor("← All questions", address("live")))
    st.subheader("A ruling at the table")
    if "kept" in asked:
        _show_kept(asked["kept"])
    else:
        _show_linked(Case.linked(asked["ruling"], asked.get("rules", ""), asked.get("house", "")))


def _show_linked(case: Case) -> None:
    try:
        answer = judge(case.text, case.rules, "The hand")
    except MistypedHandError:
        st.error("The hand in this link cannot be read. Ask whoever sent it to send it again, or correct it.")
        _offer_to_change(case)
        return
    words = answer.words
    show_answer(words.headline, words.detail, words.cited)
    offer(words, case, replay=False)
    _replay(case, answer, case.query)
    _offer_to_change(case)
    if is_organiser():
        with st.expander("Keep it with an earlier night"), writing.form("keep-earlier") as form:
            night = form.field(st.date_input, "Night", value=None, max_value="today", required=True)
            form.submit("Keep with that night", keeping(words, case, lambda _: night.value))


def _offer_to_change(case: Case) -> None:
    rules = {} if case.house else {"rules": case.book}  # with none, the page opens on the league's own
    typable = case.text.replace(NAME_SPACE, "-")  # no keyboard has that space
    line(anchor("Change the hand, or go on with it", address("live", hand=typable, **rules)))


def _show_kept(number: str) -> None:
    kept = next((each for each in _kept() if str(each.number) == number), None)
    if not kept:
        st.info("This ruling is not kept here. The organiser may have removed it.")
        return
    line("Kept with", night_link(night_title([kept.night]), kept.night))
    show_answer(kept.words.headline, kept.words.detail, kept.words.cited)
    offer_link({"kept": kept.number})
    if not kept.case:
        return
    try:
        answer = judge(kept.case.text, kept.case.rules, "The hand")
    except FloorcallError:
        st.caption("This version of floorcall cannot replay the hand. This is how it was given:")
        st.code(kept.case.text, language=None, wrap_lines=True)
        return
    if answer.words != kept.words:
        st.caption(plain(f"Above are the words given then. The replay has today's: {answer.headline}"))
    _replay(kept.case, answer, {"kept": kept.number})


def _replay(case: Case, answer: Answer, query: Mapping[str, object]) -> None:
    if hand := live_replay(case.text, answer, case.rules.title):
        given = {"hand": hand, "sharing": replaying.sharing("live", **query)}
        replaying.mount("live-replayer", Path(__file__).with_name("replay.js"), given)
    else:
        st.code(case.text, language=None, wrap_lines=True)

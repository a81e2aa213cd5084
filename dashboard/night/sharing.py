"""Posting a night's results, and what to send to the players."""

from functools import partial

import streamlit as st

from auditor.checks.findings import listed
from auditor.html.night import night_html
from auditor.league.season.actions import post
from auditor.views.night import Night
from auditor.views.night_progress import NightProgress
from auditor.views.night_text import night_text
from auditor.views.owing import unruled_remark
from dashboard import writing
from dashboard.links import outgoing
from dashboard.night.steps import PLACE, go, step_button
from dashboard.session import is_organiser
from dashboard.widgets import bullets, plain
from dashboard.writing import Act, Question


def post_button(night: NightProgress) -> None:
    """For the games that are not posted yet."""
    doubts = [f"{asked.question.text} This is not answered yet." for asked in night.questions]
    if night.verdict.name == "violations":
        doubts.append("The verdict names violations. The results follow the chips as they were paid.")
    doubts += filter(None, map(unruled_remark, night.unposted))
    question = Question("Post the results as they are?", doubts, "Post them") if doubts else None
    keys = [result.game for result in night.unposted]
    act = Act(
        partial(post, keys=keys), done="The results are posted.", ask=question, then=partial(go, night.day, "share")
    )
    help = "Posted results change only by a correction that you accept, and that everyone can see."
    emphasis = "secondary" if night.debts_to_rule_on else "primary"
    writing.button("Post the results", act, key=f"post-{night.day}", place=PLACE, type=emphasis, help=help)


def show_sharing(progress: NightProgress, night: Night) -> None:
    if is_organiser():
        _posting(progress)
    st.subheader("For the group chat")
    links = outgoing()
    only_players = "Its links hold the invitation, so send it only to the players."
    warning = only_players if links.invitation and not links.only_here else ""
    st.caption(f"Copy it with the button in its top right corner. {warning}")
    with st.container(key="chat"):
        st.code(night_text(night, links), language=None, wrap_lines=True)
    with st.container(horizontal=True):
        step_button("Next: payments", progress.day, "payments", type="secondary" if progress.unposted else "primary")
        report = partial(night_html, night)
        st.download_button("Download the full report", report, night.file_name, "text/html", on_click="ignore")


def _posting(night: NightProgress) -> None:
    if night.unposted:
        with st.container(horizontal=True, vertical_alignment="center", border=True):
            titles = listed([result.title for result in night.unposted])
            st.markdown(plain(f"Not posted yet: {titles}. Posting makes the results official."), width="stretch")
            if night.debts_to_rule_on:
                step_button("Make the ruling first", night.day, "verdict", type="primary")
            post_button(night)
    for result in night.to_correct:
        with st.container(border=True):
            bullets(f"{result.title}: the posted result stands, but would now change", list(map(str, result.pending)))
            act = Act(partial(post, keys=[result.game], accept=True), done="The posted result is corrected.")
            writing.button("Accept this correction", act, key=f"correct-{result.game}", place=PLACE, type="primary")

"""What the audit found in a night, the gravest first."""

import streamlit as st

from auditor.views.night import Case, FindingGroup, Night
from auditor.views.wording import count, hand_name
from dashboard.forms.ruling import offer_finding_ruling
from dashboard.night.steps import PLACE
from dashboard.session import is_organiser
from dashboard.widgets import link, plain

_CASES_SHOWN = 10
_COLOURS = {"violation": "red", "warning": "orange", "note": "gray"}


def show_findings(night: Night) -> None:
    if night.groups:
        st.subheader("Findings")
    notes = [group for group in night.groups if group.severity == "note"]
    for group in night.groups:
        if group.severity != "note":
            _findings(group)
    if notes:
        with st.expander(f"{count(sum(len(group.cases) for group in notes), 'note')}, with nothing to do"):
            for group in notes:
                _findings(group)


def _findings(group: FindingGroup) -> None:
    label = f":{_COLOURS[group.severity]}-badge[{group.severity}] {plain(group.entry.title)}"
    if len(group.cases) > 1:
        label += f" × {len(group.cases)}"
    with st.expander(label, expanded=group.severity == "violation"):
        # The organiser must be able to reach every case that still needs a ruling.
        cases = sorted(group.cases, key=lambda case: bool(case.ruling)) if is_organiser() else group.cases
        for index, case in enumerate(cases[:_CASES_SHOWN]):
            _case(case)
            if group.severity == "violation" and case.finding.hand:
                offer_finding_ruling(case.finding, case.ruling, PLACE, index)
        if rest := cases[_CASES_SHOWN:]:
            st.caption(f"{len(rest)} more are in the report.")
        st.caption(plain(group.cited))
        if group.advice:
            st.markdown(f"**What to do:** {plain(group.advice)}")


def _case(case: Case) -> None:
    finding = case.finding
    st.markdown(plain(finding.message))
    if finding.quotes:
        st.code("\n".join(f"{quote.line} | {quote.text}" for quote in finding.quotes), language=None)
    if other := finding.other:
        st.caption(plain(f"The other copy, {other.file}:"))
        st.code(f"{other.line} | {other.text}", language=None)
        if other.file == finding.file:
            st.caption("Both were imported under one name. Either can be taken out under Settings.")
    if case.ruling:
        st.info(plain(case.ruling.summary))
    with st.container(horizontal=True, vertical_alignment="center"):
        if finding.hand:
            link("hand", f"Replay hand {hand_name(finding.hand, case.room)}", hand=finding.hand_key)
        st.caption(plain(f"{finding.file}, line {finding.line}"))

"""A night's verdict, drawn alike for the organiser and for every visitor."""

import streamlit as st

from auditor.verdict import Verdict
from dashboard.widgets import BANNERS, plain


def show_banner(verdict: Verdict) -> None:
    BANNERS[verdict.state](f"**{verdict.headline.capitalize()}.** {plain(verdict.text)}")
    if verdict.may_go_on:
        st.caption("The game may still be on. New hands show here by themselves, and every figure is provisional.")

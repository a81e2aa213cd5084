"""Draws an answer so that it fits a phone's screen."""

from collections.abc import Iterable

import streamlit as st
from markupsafe import Markup

from dashboard.widgets import note


def show_answer(headline: str, detail: Iterable[str] = (), cited: Iterable[str] = ()) -> None:
    """`cited` holds the rules behind it, each as `HouseRule.cited` words it."""
    lines = Markup().join(Markup("<p>{}</p>").format(each) for each in detail)
    rules = Markup().join(note(each) for each in dict.fromkeys(cited))
    html = Markup('<div class="live-answer" role="status"><p class="headline">{}</p>{}{}</div>')
    st.html(str(html.format(headline, lines, rules)))

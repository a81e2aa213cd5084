"""Keeps a page up to date, but never draws it again under someone's hands."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import streamlit as st

from auditor.errors import FloorcallError
from dashboard.session import Viewer, viewer
from dashboard.widgets import plain

_LOOK_EVERY = 0.7  # seconds


def keep_up_to_date(stamp: Callable[[], object], news: Callable[[], str]) -> None:
    """Call it before the page reads anything. Once `stamp` changes, `news` shows above the page, with a button.

    Only the browser knows whether someone is typing, so it is the one to press that button.
    """
    style, script = (Path(__file__).with_suffix(ending).read_text("utf-8") for ending in (".css", ".js"))
    with st.container(key="refreshing"):
        st.html(f"<style>{style}</style><script>{script}</script>", unsafe_allow_javascript=True)
        _look(stamp, stamp(), news, viewer())


@st.fragment(run_every=_LOOK_EVERY)
def _look(stamp: Callable[[], object], drawn: object, news: Callable[[], str], drawn_for: Viewer) -> None:
    with suppress(FloorcallError):  # such as a busy database: the next look tries again
        if viewer() != drawn_for:
            st.rerun()
        if stamp() != drawn:
            text = news()
            with st.container(key="news", horizontal=True, vertical_alignment="center"):
                st.markdown(plain(text), width="stretch")
                if st.button("Update the page", key="update-page"):
                    st.rerun()

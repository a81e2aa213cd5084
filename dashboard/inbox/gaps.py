"""Whose log would fill a night's gaps."""

from collections.abc import Sequence

import streamlit as st

from auditor.views.missing_logs import missing_logs
from dashboard.session import query, viewer
from dashboard.widgets import address, anchor, line

_GAPS_SHOWN = 5
_missing = query(missing_logs)


def show_missing_logs(keys: Sequence[str]) -> None:
    said = list(dict.fromkeys(each.text for each in _missing(tuple(keys))))
    if not said:
        return
    with st.container(border=True, gap="xsmall"):
        for text in said[:_GAPS_SHOWN]:
            line(text)
        if len(said) > _GAPS_SHOWN:
            line(f"And {len(said) - _GAPS_SHOWN} more.")
        if viewer().takes_part:
            line(anchor("Send in your log", address("send")))

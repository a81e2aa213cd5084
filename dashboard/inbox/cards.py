"""An item of the inbox, as both its sender and the organiser see it."""

import streamlit as st

from auditor.intake.inbox.telling import Told, tell_inbox
from dashboard.session import query
from dashboard.widgets import hand_link, joined, line, night_link, note, plain

told_inbox = query(tell_inbox)


def show_item(told: Told, *, with_fate: bool = True) -> None:
    item = told.item
    st.markdown(f"**{plain(told.subject)}**")
    if item.note:
        line(f"“{item.note}”")
    if with_fate:
        colour = "orange" if not item.answer else "green" if item.answer.accepted else "gray"
        st.markdown(f":{colour}[{plain(told.fate)}]")
    link = ""
    if told.hand:
        link = hand_link(f"Replay from: {told.step_words}" if told.step_words else "Replay it", told.hand, item.step)
    elif told.day:
        link = night_link("See the night", told.day)
    line(link, note(joined(f"Sent by {item.name}", told.when, by=" · ")))

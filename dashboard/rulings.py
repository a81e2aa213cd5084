"""A dispute or a ruling, as every page draws it."""

import streamlit as st

from auditor.views.rulings import RulingView
from dashboard.widgets import hand_link, joined, line, night_link, note, plain, player_link

_COLOURS = {"disputed": "gray", "upheld": "green", "dismissed": "blue", "withdrawn": "gray"}


def _badge(ruling: RulingView) -> str:
    if ruling.is_open:
        return ":orange-badge[Waiting for a ruling]"
    if ruling.withdrawn:
        return f":gray-badge[{ruling.decision.capitalize()}, since withdrawn]"
    return f":{_COLOURS[ruling.decision]}-badge[{ruling.decision.capitalize()}]"


def show_ruling(ruling: RulingView, *, link_hand: bool = True, link_night: bool = True) -> None:
    """A page leaves out the link to itself."""
    subject = ruling.subject[0].upper() + ruling.subject[1:]
    st.markdown(f"{_badge(ruling)} **{plain(subject)}**  \n{plain(ruling.note)}")
    if outcome := " ".join(ruling.outcome(f"This withdraws {ruling.withdraws_words}.")):
        st.markdown(f":gray[~~{plain(outcome)}~~]" if ruling.withdrawn else plain(outcome))
    links = [player_link(person.name, person.key) for person in ruling.people]
    if link_night:
        links.append(night_link(ruling.game_label, ruling.day))
    if link_hand and not ruling.whole_game:
        links.append(hand_link(f"Replay {ruling.place_words} →", ruling.hand_key, ruling.step))
    elif ruling.step is not None:
        links.append(hand_link("Go to its step", ruling.hand_key, ruling.step))
    when = f"{ruling.made_at:%d %b %Y, %H:%M}" if ruling.made_at else ""
    line(joined(*links, by=" · "), note(joined(f"By {ruling.author}", when, by=" · ")))

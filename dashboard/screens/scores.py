"""A night's verdict, places and points, for a visitor from whom money is kept."""

import streamlit as st

from auditor.views.night import night_title, nights
from auditor.views.night_progress import nights_progress
from auditor.views.results import status
from auditor.views.results import table as result_table
from dashboard.night.arriving import follow_arrivals
from dashboard.night.banner import show_banner
from dashboard.session import scoreboard_query
from dashboard.widgets import choose, plain, table

_nights = scoreboard_query(nights)
_progress = scoreboard_query(nights_progress)


def show() -> None:
    follow_arrivals(lambda: "The league's logs have changed.")
    heading = st.empty()
    found = _nights()
    if not found:
        heading.title("No night yet")
        st.write("The organiser has not added a night yet.")
        return
    titles = {str(day): night_title([day] if day else []) for day in found}
    with st.container(width=320):
        chosen = choose("Night", titles, "night")
    heading.title(titles[chosen])
    (night,) = _progress(tuple(tuple(keys) for day, keys in found.items() if str(day) == chosen))
    show_banner(night.verdict)
    for result in night.results:
        st.subheader(plain(result.title))
        st.caption(plain(status(result)))
        table(*result_table(result))
    st.caption("Money, findings and replays are only for those who have the invitation link. Ask the organiser for it.")

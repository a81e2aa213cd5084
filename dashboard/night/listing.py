"""Every night, and where each stands."""

import streamlit as st

from auditor.views.night import night_title, nights
from auditor.views.night_progress import NightProgress, nights_progress
from auditor.views.wording import count
from dashboard.session import is_organiser, query
from dashboard.widgets import address, anchor, joined, line, night_address, night_link, note, table

_PAGE = 25
_nights = query(nights)
_progress = query(nights_progress)


def show_nights() -> None:
    st.title("All nights")
    of_nights = [tuple(keys) for keys in _nights().values()]
    wanted = st.query_params.get("skip", "")
    skipped = int(wanted) if wanted.isdecimal() and len(wanted) < 9 and int(wanted) < len(of_nights) else 0
    rows = [_row(night) for night in _progress(tuple(of_nights[skipped : skipped + _PAGE]))]
    headings = {"night": "Night", "verdict": "Verdict", "share": "Results", "payments": "Payments"}
    if is_organiser():
        headings["next"] = "Next"
    table(headings, rows, stacked=True, row_link=lambda row: row["address"])
    pages = {"← Later nights": skipped - _PAGE, "Earlier nights →": skipped + _PAGE}
    links = [
        anchor(text, address("night", night="all", skip=to)) for text, to in pages.items() if 0 <= to < len(of_nights)
    ]
    line(joined(*links, by=" · "))


def _row(night: NightProgress) -> dict[str, object]:
    title = night_title([night.day] if night.day else [])
    games = night.results[0].title if len(night.results) == 1 else count(len(night.results), "game")
    row: dict[str, object] = {step: words for step, (_, words) in night.steps.items()}
    row |= {"night": joined(night_link(title, night.day), note(games)), "address": night_address(night.day)}
    row["next"] = "✓ All done"
    if night.next_step:
        step, words = night.next_step
        row["next"] = anchor(words, address("night", night=str(night.day), step=step))
    return row

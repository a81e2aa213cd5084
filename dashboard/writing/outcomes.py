"""What an act asks first and says afterwards, and its Undo."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

import streamlit as st

from auditor.league.journal import Recorded, Undoable
from auditor.league.league import League
from auditor.store.games import local
from dashboard.session import query
from dashboard.widgets import plain
from dashboard.writing.acts import Question, may, undo_of
from dashboard.writing.clicks import Click, Desk, Outcome, desk, pressed, start

_HISTORY_SHOWN = 20
_GUARD = f"<script>{Path(__file__).with_name('double_click.js').read_text('utf-8')}</script>"


@contextmanager
def page() -> Iterator[None]:
    """Around every page: waits for the act in hand, and shows whatever the page itself has no place for."""
    mine = desk()
    st.html(Path(__file__).with_name("writing.css"))
    with st.container(key="pinned"):
        st.html(_GUARD, unsafe_allow_javascript=True)
        pinned = st.empty()
    _wait(mine, pinned)
    while mine.then:
        mine.then.pop(0)()
    mine.drawn_at = time.perf_counter_ns()
    if mine.outcome and mine.outcome.address not in (None, _address()):
        mine.outcome = None
    if mine.outcome:
        mine.outcome.drawn = False
    yield
    if mine.outcome:
        mine.outcome.address = _address()
        if not mine.outcome.drawn:
            with pinned:
                _draw(mine.outcome, closable=True)
    if mine.asking:
        question, click = mine.asking
        st.dialog(plain(question.title), on_dismiss=lambda: setattr(mine, "asking", None))(_ask)(question, click)


def _address() -> str:
    return f"{st.context.url} {st.query_params.to_dict()}"


def _wait(mine: Desk, slot: Any) -> None:
    while mine.worker and mine.worker.is_alive():
        mine.worker.join(0.4)
        if mine.worker.is_alive():
            share, text = mine.progress or (0.0, "")
            slot.progress(share, plain(text or "Working on it"))
    slot.empty()
    mine.worker = None
    crash, mine.crash = mine.crash, None
    if crash:
        raise crash


def _ask(question: Question, click: Click) -> None:
    mine = desk()
    listed = len(question.lines) > 1
    st.markdown("\n".join(f"{'- ' if listed else ''}{plain(line)}" for line in question.lines))
    agreed = replace(click, agreed=(*click.agreed, question))
    with st.container(horizontal=True):
        yes = st.button(plain(question.yes), "act-yes", on_click=start, args=(mine, agreed), type="primary")
        no = st.button("Cancel", "act-no", on_click=setattr, args=(mine, "asking", None))
    if yes or no:
        st.rerun()


def draw_button(widget: Callable[..., bool], label: str, click: Click, key: str, **options: Any) -> None:
    """The key's prefix is how `double_click.js` knows a button that writes."""
    mine = desk()
    if widget(label, key=f"act-{key}", on_click=pressed, args=(mine, click), **options) and mine.worker:
        st.rerun()  # only a fragment was run, so `page` has yet to wait for the act


def outcome(place: str) -> None:
    """Shows here what the acts with this `place` did, for those whose own button is then gone."""
    show_outcome(lambda click: click.place == place)


def show_outcome(belongs_here: Callable[[Click], bool]) -> None:
    """Its slot is always there, or else whatever is unfolded below would fold up as an outcome came or went."""
    latest = desk().outcome
    with st.empty():
        if latest and not latest.drawn and belongs_here(latest.click):
            latest.drawn = True
            _draw(latest)


def _draw(latest: Outcome, *, closable: bool = False) -> None:
    mine, click = desk(), latest.click
    with st.container(horizontal=True, vertical_alignment="center", key="refused" if latest.refused else "outcome"):
        st.markdown(plain(latest.text or "Nothing was saved. See the note in red."), width="stretch")
        if latest.undo and may(latest.undo):
            name = f"undo-{click.identity}-{click.drawn_at}"
            undo = Click(latest.undo, click.key, click.place, mine.drawn_at, name, undoes=click.identity)
            draw_button(st.button, "Undo", undo, name)
        if closable:
            st.button("Close", "close-outcome", on_click=setattr, args=(mine, "outcome", None), type="tertiary")


@query
def _recent(league: League) -> list[tuple[str, Undoable | Recorded]]:
    acts = league.journal.history[: -_HISTORY_SHOWN - 1 : -1]
    return [(f"{local(act.made_at, league.zone):%d %b %Y, %H:%M}" if act.made_at else "", act) for act in acts]


def history() -> None:
    """The latest acts, most with an Undo. They are in the journal, so they outlast a reload and a restore."""
    outcome("history")
    if not _recent():
        st.write("Nothing has been changed yet.")
    for when, act in _recent():
        with st.container(horizontal=True, vertical_alignment="center", border=True):
            st.markdown(f"{plain(act.note)}  \n:small[:gray[{plain(when)}]]", width="stretch")
            if isinstance(act, Undoable) and may(undo := undo_of(act)):
                key = f"undo-{act.number}"
                draw_button(st.button, "Undo", Click(undo, key, "history", desk().drawn_at), key)

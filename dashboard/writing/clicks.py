"""From a click to its outcome, exactly once.

Streamlit stops a running script at the next click or reload, so an act is done on a thread of its own, and its outcome
waits at the tab's `Desk` for whichever run comes to draw it.

A click is known by what was drawn and typed. If the same was done after its page was drawn, whoever clicked had not
seen that, and meant it once: by a double click, on a stale page or in a second tab.
"""

import hashlib
import threading
import time
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from io import BytesIO
from typing import Any, NamedTuple

import streamlit as st
from streamlit.runtime.scriptrunner import add_script_run_ctx

from auditor.errors import FloorcallError
from auditor.league.opening import WouldCorrectError
from auditor.store.database import database_path
from dashboard.server.background import see_through
from dashboard.writing.acts import Act, Done, Question, carry_out, may, progress_listener
from dashboard.writing.fields import Field, FieldError


@dataclass(frozen=True)
class Click:
    act: Act
    key: str  # of its button or form
    place: str | None
    drawn_at: int  # when its page began to be drawn
    label: str = ""
    fields: Sequence[Field] = ()
    if_changed: bool = False
    identity: str = ""
    agreed: tuple[Question, ...] = ()
    undoes: str = ""  # the identity of the click that it takes back


@dataclass
class Outcome:
    click: Click
    text: str = ""
    refused: bool = False
    undo: Act | None = None
    errors: dict[str, str] = field(default_factory=dict)  # by the field's key
    address: str | None = None  # where it was first shown
    drawn: bool = False  # in this run


@dataclass
class Desk:
    """One tab's writing. Unlike the session's state, it can be read and changed without giving way to a rerun."""

    drawn_at: int = 0
    worker: threading.Thread | None = None
    progress: tuple[float, str] | None = None
    asking: tuple[Question, Click] | None = None
    outcome: Outcome | None = None
    then: list[Callable[[], object]] = field(default_factory=list)
    crash: Exception | None = None
    accepted: Counter[str] = field(default_factory=Counter)  # how often each form was, which starts it afresh
    defaults: dict[str, Any] = field(default_factory=dict)  # by the field's key


def desk() -> Desk:
    found: Desk = st.session_state.setdefault("desk", Desk())
    return found


class _Record(NamedTuple):
    at: int
    desk: Desk
    done: Done


_WRITING = threading.Lock()  # every tab is served by this process
_RECORDS: dict[str, _Record] = {}  # by identity, oldest first
_RECORDS_KEPT = 500


def pressed(desk: Desk, click: Click) -> None:
    """A widget's callback. `to_dict` is the one way to read the state that cannot be interrupted."""
    state = st.session_state.to_dict()
    for each in click.fields:
        if each.key in state:
            each.take(state[each.key])
    what = (database_path(), click.key, click.label, [_content(each.typed) for each in click.fields])
    start(desk, replace(click, identity=hashlib.sha256(repr(what).encode()).hexdigest()))


def _content(typed: object) -> object:
    """An upload is known by its bytes."""
    if isinstance(typed, list):
        return [_content(each) for each in typed]
    return hashlib.sha256(typed.getvalue()).hexdigest() if isinstance(typed, BytesIO) else typed


def start(desk: Desk, click: Click) -> None:
    earlier = desk.worker

    def work() -> None:
        if earlier:
            earlier.join()
        progress_listener.set(lambda share, text: setattr(desk, "progress", (share, text)))
        try:
            with _WRITING:
                _answer(desk, click)
        except FieldError as error:
            desk.outcome = Outcome(click, refused=True, errors={error.field.key: error.reason})
        except FloorcallError as error:
            desk.outcome = Outcome(click, error.message, refused=True)
        except Exception as error:
            desk.crash = error
        desk.progress = None

    desk.asking = None
    desk.worker = add_script_run_ctx(threading.Thread(target=work))
    see_through(desk.worker)


def _answer(desk: Desk, click: Click) -> None:
    if not may(click.act):
        if click.act.invited:
            raise FloorcallError("Nothing was sent.", advice="Ask the organiser for the league's invitation link.")
        raise FloorcallError("Only the organiser can do this.", advice="Sign in, and try again.")
    if click.if_changed and not any(each.changed for each in click.fields):
        desk.then += filter(None, [click.act.then])
        return
    record = _RECORDS.get(click.identity)
    if record and record.at > click.drawn_at:
        if record.desk is not desk:
            _report(desk, click, record.done._replace(text=f"That was just done in another tab: {record.done.text}"))
        return
    if errors := _mistakes(click.fields):
        desk.outcome = Outcome(click, refused=True, errors=errors)
        return
    answer = _do_or_ask(click)
    if isinstance(answer, Question):
        desk.asking = answer, click
        return
    for stale in (click.identity, click.undoes, *list(_RECORDS)[:-_RECORDS_KEPT]):
        _RECORDS.pop(stale, None)
    _RECORDS[click.identity] = _Record(time.perf_counter_ns(), desk, answer)
    _report(desk, click, answer)
    if click.act.then:
        desk.then.append(click.act.then)


def _report(desk: Desk, click: Click, done: Done) -> None:
    desk.outcome = Outcome(click, done.text, refused=done.in_vain, undo=done.undo or None)
    desk.accepted[click.key] += 1


def _mistakes(fields: Sequence[Field]) -> dict[str, str]:
    errors = {}
    for each in fields:
        try:
            _ = each.value
        except FieldError as error:
            errors[each.key] = error.reason
    return errors


def _do_or_ask(click: Click) -> Done | Question:
    """A question is worked out anew after its answer, so that nothing is agreed to that was not on screen."""
    act = click.act
    question = act.ask() if callable(act.ask) else act.ask
    if question and question not in click.agreed:
        return question
    try:
        return carry_out(act)
    except WouldCorrectError as error:
        if act.alone:
            raise
        lines = [f"{label}: {change}" for label, changes in error.changes.items() for change in changes]
        lines.append("Players will see the correction beside the result.")
        question = Question("This corrects a posted result", lines, "Accept the correction")
        return carry_out(act, accept=True) if question in click.agreed else question

"""The organiser's inbox: what players have sent, what it would change, the answers, and new watched tables."""

from collections.abc import Callable
from functools import lru_cache, partial

import streamlit as st

from auditor.errors import FloorcallError
from auditor.intake.inbox.answering import accept_dispute, accept_log, decline, undo_answer
from auditor.intake.inbox.items import Item
from auditor.intake.inbox.sending import DAYS_KEPT, LIMITS, LONGEST_NOTE
from auditor.intake.inbox.telling import Told
from auditor.intake.inbox.trial import Effect, try_log
from auditor.service.settings import read_settings
from auditor.store.database import database_path
from dashboard import writing
from dashboard.forms import watching
from dashboard.forms.logs import checking
from dashboard.forms.ruling import offer_ruling
from dashboard.inbox.cards import show_item, told_inbox
from dashboard.session import organiser_only, query
from dashboard.widgets import address, anchor, bullets, line, plain
from dashboard.writing import Act, Done, Question

_PLACE = "inbox"
_state = query(lambda _league: object())  # another whenever the league has changed


@lru_cache(maxsize=16)
def _tried(key: str, _state: object) -> list[Effect]:
    return try_log(database_path(), key)


def show() -> None:
    organiser_only()
    st.title("Inbox")
    writing.outcome(_PLACE)
    told = told_inbox()
    waiting = [each for each in told if not each.item.answer]
    answered = sorted((each for each in told if each.item.answer), key=_answer_number, reverse=True)
    to_rule_on = [each for each in answered if each.open_dispute]
    for each in to_rule_on:
        _show_answered(each, first=each is to_rule_on[0])
    logs = [each for each in waiting if each.item.kind == "log"]
    for each in waiting:
        with st.container(border=True, gap="xsmall", key=f"waiting-{each.item.item}"):
            _show_waiting(each, first=each in logs[:1])
    writing.outcome(watching.PLACE)
    if tables := watching.tables_waiting():
        watching.ask_about_tables(tables)
    elif not waiting:
        st.write("Nothing is waiting.")
    if not read_settings(database_path()).players_take_part:
        sharing = anchor("Settings, Sharing", address("settings", tab="sharing"))
        line("Players can send disputes and logs here once you let them take part:", sharing)
    if done := [each for each in answered if not each.open_dispute]:
        st.subheader("Answered")
        for each in done:
            _show_answered(each)
    st.caption(f"{LIMITS} What you have answered is kept for {DAYS_KEPT} days. Names are as the senders typed them.")


def _answer_number(told: Told) -> int:
    return told.item.answer.number if told.item.answer else 0


def _show_waiting(told: Told, *, first: bool) -> None:
    """A trial is a whole audit, so only the first log's is made unasked."""
    item = told.item
    show_item(told, with_fate=False)
    if item.kind == "log":
        opener = st.expander("What it would change", first, key=f"trial-{item.item}-{first}", on_change="rerun")
        if opener.open:
            with opener:
                _show_trial(item)
    elif told.hand:
        st.caption(
            "Accepting opens the dispute, for whoever can see this hand to read. No result changes until you rule."
        )
        act = _answering(item, partial(accept_dispute, database_path(), item.item), "Accepted", "Now rule on it.")
        writing.button("Accept the dispute", act, key=f"accept-{item.item}", place=_PLACE, type="primary")
    with writing.form(f"decline-{item.item}", place=_PLACE) as form:
        why = form.field(st.text_input, "If you decline, tell them why (optional)", max_chars=LONGEST_NOTE)
        form.submit("Decline", _answering(item, lambda: decline(database_path(), item.item, why.value), "Declined"))


def _show_trial(item: Item) -> None:
    try:
        with st.spinner("Trying it on a copy of the league"):
            effects = _tried(item.item, _state())
    except FloorcallError as error:
        st.error(plain(error.message))
        return
    for effect in effects:
        for warning in effect.warnings:
            st.warning(plain(warning))
        bullets(effect.label, effect.lines + effect.result_changes)

    def ask() -> Question | None:
        warnings = [warning for effect in _tried(item.item, _state()) for warning in effect.warnings]
        return Question("Accept this log all the same?", warnings, "Accept it") if warnings else None

    said = "Its hands now count."
    if any(effect.posted and effect.result_changes for effect in effects):
        said += " What was posted stands until you accept the correction, on its night."
    act = _answering(item, partial(accept_log, database_path(), item.item, checking), "Accepted", said, ask)
    writing.button("Accept the log", act, key=f"accept-{item.item}", place=_PLACE, type="primary")


def _show_answered(told: Told, *, first: bool = False) -> None:
    key = f"answered-{_answer_number(told)}"
    with st.container(border=True, gap="xsmall", key=key):
        show_item(told)
        if told.open_dispute:
            offer_ruling(told.open_dispute, _PLACE, unfolded=first)
        writing.button("Put it back in the inbox", _undoing(told.item), key=key, place=_PLACE, type="tertiary")


def _in_words(item: Item) -> str:
    return f"the log {item.file} from {item.name}" if item.kind == "log" else f"a dispute from {item.name}"


def _answering(
    item: Item, do: Callable[[], None], verb: str, more: str = "", ask: Callable[[], Question | None] | None = None
) -> Act:
    def answer() -> Done:
        do()
        return Done(f"{verb}. {more}".strip(), undo=_undoing(item), record=f"{verb} {_in_words(item)}.")

    return Act(answer, ask=ask, alone=True, then=_count_again)


def _undoing(item: Item) -> Act:
    def undo() -> Done:
        undo_answer(database_path(), item.item)
        record = f"Put {_in_words(item)} back in the inbox."
        return Done("Undone. It waits in the inbox again, and counts for nothing.", undo=False, record=record)

    return Act(undo, alone=True, then=_count_again)


def _count_again() -> None:
    """The menu was drawn before the act was over."""
    st.rerun()

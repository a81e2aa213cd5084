"""The players' forms: disputing a step, and sending in a log."""

import hashlib
from secrets import token_urlsafe

import streamlit as st

from auditor.intake.inbox.items import waiting_disputes
from auditor.intake.inbox.sending import LARGEST_LOG_MB, LIMITS, LONGEST_NAME, LONGEST_NOTE, send_dispute, send_log
from auditor.service.invitation import SENDER_COOKIE
from auditor.store.database import database_path
from auditor.views.replayer import ReplayerHand
from dashboard import writing
from dashboard.forms.logs import uploaded
from dashboard.inbox.cards import show_item, told_inbox
from dashboard.session import query, viewer
from dashboard.widgets import address, anchor, line, plain
from dashboard.writing import Act, Done, Field, Form

_waiting_disputes = query(waiting_disputes)


def sender() -> str:
    """Stands for this browser or, if it has lost its cookie, for this tab."""
    secret = st.context.cookies.get(SENDER_COOKIE) or st.session_state.setdefault("sender", token_urlsafe(16))
    return hashlib.sha256(secret.encode()).hexdigest()[:32]


def _ask_name(form: Form, who: str) -> Field:
    sent = told_inbox(sender=who)
    last = sent[-1].item.name if sent else ""
    return form.field(st.text_input, "Your name", value=last, required=True, max_chars=LONGEST_NAME)


def offer_dispute(hand: ReplayerHand, step: int | None) -> None:
    """`step` is given in the one run that follows a press of the replayer's button."""
    if not viewer().takes_part:
        return
    if isinstance(step, int) and 0 <= step < len(hand.steps):
        st.session_state["disputing"] = hand.key, step
    key, step = st.session_state.get("disputing", ("", 0))
    if key == hand.key and step < len(hand.steps):
        st.dialog("Dispute this hand", on_dismiss=_close)(_dispute_form)(hand, step)


def _close() -> None:
    st.session_state.pop("disputing", None)


def _dispute_form(hand: ReplayerHand, step: int) -> None:
    if not viewer().takes_part:  # a dialog runs by itself, and the invitation may have ended since it opened
        st.rerun()
    who = sender()
    st.markdown(f"At this step: **{plain(hand.steps[step]['say'])}**")
    with writing.form(f"object-{hand.key}-{step}") as form:
        name = _ask_name(form, who)
        note = form.field(st.text_area, "What went wrong", required=True, max_chars=LONGEST_NOTE)

        def send() -> Done:
            send_dispute(database_path(), who, name.value, hand=hand.key, step=step, note=note.value)
            return Done("Sent. The organiser's answer will be on this page, and under Send in.", undo=False)

        st.caption("If the organiser accepts it, whoever can see this hand can read your name and your words.")
        form.submit("Send the dispute", Act(send, alone=True, invited=True, then=_close), type="primary")
    st.caption(LIMITS)


def log_form() -> None:
    who = sender()
    with writing.form("send-log") as form:
        name = _ask_name(form, who)
        log = form.field(st.file_uploader, "Your log", required=True, max_upload_size=LARGEST_LOG_MB)

        def send() -> Done:
            send_log(database_path(), who, name.value, uploaded(log.value))
            return Done("Sent. It counts once the organiser accepts it.", undo=False)

        st.caption("The organiser can see your cards in it. Nobody else sees those that you did not show.")
        form.submit("Send the log", Act(send, alone=True, invited=True), type="primary")


def tell_of_waiting(hand: str) -> bool:
    """Whether a dispute of this hand waits in the inbox. Only its sender and the organiser are told."""
    role, waiting = viewer().role, _waiting_disputes(hand)
    if role == "organiser" and waiting:
        line("A player has disputed this hand.", anchor("Answer it in the inbox.", address("inbox")))
        return True
    if role == "player" and any(each.sender == sender() for each in waiting):
        st.caption("Your dispute waits for the organiser. It goes on record here once it is accepted.")
        return True
    return False


def show_sent(hand: str | None = None) -> None:
    """What this browser has sent, the latest first. With `hand`, only about that one."""
    if viewer().role != "player":
        return
    sent = [each for each in told_inbox(sender=sender()) if hand in (None, each.hand)]
    if sent:
        st.subheader("What you sent")
    for each in reversed(sent):
        with st.container(border=True, gap="xsmall"):
            show_item(each)

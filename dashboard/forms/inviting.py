"""Where the players find the league, what they may do there, and what others may see."""

from io import BytesIO

import segno
import streamlit as st

from auditor.password import stored_password
from auditor.service.invitation import replace_invitation
from auditor.service.links import is_this_computer, read_public_address
from auditor.service.settings import Hidden, ServiceSettings, change_settings, read_settings
from auditor.store.database import database_path
from dashboard import writing
from dashboard.links import outgoing
from dashboard.writing import Act, Done, Question

_SEEN: dict[Hidden, tuple[str, str]] = {
    "nothing": ("Everything", "Results, money and replays. Cards that were never shown stay private."),
    "money": (
        "Places and points, but no money",
        "They see names, dates, the titles that you gave, verdicts, places, knock-outs, points and standings. "
        "Replays, statistics, disputes and reports show amounts, so those need the link too.",
    ),
    "league": ("Nothing", "They are told to ask you for the link."),
}


def edit_access() -> None:
    st.header("The players")
    if stored_password(database_path()) is None:
        st.write("To invite the players, first set a password below. Without one, everyone would be the organiser.")
        return
    settings = read_settings(database_path())
    _choices(settings)
    if settings.public_address and is_this_computer(settings.public_address):
        st.warning("Only this computer can open that address. Give the one that the players' phones can reach.")
    if settings.needs_invitation:
        _invitation()


def _in_words(settings: ServiceSettings) -> dict[str, str]:
    address = settings.public_address
    return {
        "public_address": f"Set the public address to {address}." if address else "Removed the public address.",
        "players_take_part": f"Players can {'now' if settings.players_take_part else 'no longer'} take part.",
        "hidden": f"Anyone without the link now sees {_SEEN[settings.hidden][0].lower()}.",
    }


def _choices(settings: ServiceSettings) -> None:
    def save() -> Done:
        fields = {"public_address": address, "players_take_part": take_part, "hidden": hidden}
        changes = {name: field.value for name, field in fields.items() if field.changed}
        saved = change_settings(database_path(), **changes)
        if saved.needs_invitation and not saved.invitation:
            replace_invitation(database_path())
        record = " ".join(_in_words(saved)[name] for name in changes)
        return Done("Saved. It holds at once, also on pages that are open.", undo=False, record=record)

    with writing.form("access", place="access") as form:
        address = form.field(
            st.text_input,
            "Public address",
            value=settings.public_address,
            placeholder="https://poker.example.org",
            help="Where the players reach this dashboard. Every link and the text for the group chat use it.",
            read=read_public_address,
            width=420,
        )
        take_part = form.field(
            st.checkbox,
            "Players with the invitation link can dispute hands and send logs",
            value=settings.players_take_part,
            help="What they send waits in your inbox, and counts only once you accept it.",
        )
        hidden = form.field(
            st.radio,
            "Anyone without the link sees",
            list(_SEEN),
            index=list(_SEEN).index(settings.hidden),
            format_func=lambda choice: _SEEN[choice][0],
            captions=[caption for _, caption in _SEEN.values()],
        )
        form.submit("Save", Act(save, alone=True))
    writing.outcome("access")


def _invitation() -> None:
    def replace() -> Done:
        replace_invitation(database_path())
        return Done(
            "The old link no longer works. Send the players this one.",
            undo=False,
            record="Replaced the invitation link.",
        )

    links = outgoing()
    code = segno.make_qr(links.to())
    st.subheader("The invitation link")
    st.write("Whoever opens it is taken for a player. Links to hands and the text for the group chat hold it too.")
    if links.only_here:
        st.warning(
            "Only this computer can open this link. Before you send it, fill in “Public address” above with the "
            "address at which the players' phones reach this dashboard, and press Save. The manual's page “Leaving it "
            "running” says how to get one."
        )
    st.code(links.to(), language=None, wrap_lines=True)
    st.html(f'<img src="{code.png_data_uri(scale=6)}" alt="The invitation link as a QR code">')
    lines = ["The old link and its QR code stop working, also for players who have already opened them."]
    with st.container(horizontal=True):
        st.download_button("Download the QR code", _to_print(code), "invitation.png", "image/png", on_click="ignore")
        act = Act(replace, ask=Question("Replace the invitation link?", lines, "Replace it"), alone=True)
        writing.button("Replace the link", act, key="replace-invitation", place="invitation")
    writing.outcome("invitation")


def _to_print(code: segno.QRCode) -> bytes:
    picture = BytesIO()
    code.save(picture, kind="png", scale=20)
    return picture.getvalue()

"""The automatic backups in Settings, and the warning that one has failed."""

import streamlit as st

from auditor.errors import FloorcallError
from auditor.intake.automatic_backups import (
    DAYS_KEPT,
    LATEST_KEPT,
    MONTHS_KEPT,
    Backup,
    automatic_backups,
    backups_folder,
    last_failure,
    try_to_back_up,
)
from auditor.store.database import database_path
from dashboard import writing
from dashboard.widgets import plain
from dashboard.writing import Act, Done


def warn_of_failed_backup() -> None:
    if failure := last_failure(database_path()):
        st.warning(plain(f"The automatic backup failed: {failure} Try again in Settings, under Backup."))


def offer_automatic_backups() -> None:
    st.header("Automatic backups")
    st.write(
        "While floorcall runs, it backs up what has changed every hour, and when it stops. It keeps the latest "
        f"{LATEST_KEPT}, and one for each of {DAYS_KEPT} days and {MONTHS_KEPT} months. They are on this computer, in "
        f"the folder “{plain(backups_folder(database_path()).name)}” beside the league, so download one now and then."
    )
    if last_failure(database_path()):
        writing.button("Try again", Act(_try_again, alone=True), key="back-up-again", place="backing-up")
    writing.outcome("backing-up")
    if backups := automatic_backups(database_path()):
        _offer_one_of({backup.path.name: backup for backup in backups})
    else:
        st.caption("None has been made yet.")


def _try_again() -> Done:
    try_to_back_up(database_path())
    if failure := last_failure(database_path()):
        raise FloorcallError(f"It failed again: {failure}")
    return Done("The league is backed up.", undo=False)


def _offer_one_of(backups: dict[str, Backup]) -> None:
    from dashboard.forms.backups import ask_before_restoring, restore_from  # brings in the whole audit

    def restore() -> Done:
        return restore_from(backups[chosen.value].path, chosen)

    with writing.form("automatic-backups", live=True) as form:
        chosen = form.field(
            st.selectbox, "Made", list(backups), format_func=lambda name: _title(backups[name]), width=340
        )
        backup = backups[chosen.value]
        if backup.notice:
            st.warning(plain(f"When this one was made: {backup.notice}"))
        with st.container(horizontal=True):
            st.download_button(
                "Download this one", backup.path.read_bytes, backup.path.name, "application/zip", on_click="ignore"
            )
            form.submit("Go back to this one", Act(restore, ask=ask_before_restoring, alone=True))


def _title(backup: Backup) -> str:
    return f"{backup.made_at.astimezone():%Y-%m-%d at %H:%M:%S %Z} ({max(backup.size / 2**20, 0.1):.1f} MB)"

"""Getting everything out: a backup and its restoring, and exports for other programs."""

from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory

import streamlit as st

from auditor.errors import FloorcallError
from auditor.export.archive import export_zip
from auditor.intake.backups import restore_backup, write_backup
from auditor.intake.replacing import replace_league
from auditor.league.league import League
from auditor.league.league_file import league_path
from auditor.league.opening import open_league
from auditor.store.database import database_path
from auditor.views.wording import count
from dashboard import writing
from dashboard.forms.demo import going_back
from dashboard.forms.downloads import Download, offer_download, submit_to_make
from dashboard.forms.logs import checking
from dashboard.session import query
from dashboard.writing import Act, Done, Field, FieldError, Question

_FORMATS = {
    "csv": "Tables for a spreadsheet (CSV)",
    "pokerstars": "Hands for a tracker (PokerStars text)",
    "ohh": "Hands as Open Hand History",
    "phh": "Hands as PHH",
    "parquet": "Tables as Parquet",
}


@query
def _games(league: League) -> int:
    return len(league.games)


def offer_backup() -> None:
    st.header("Back up")
    st.write("One file with every log, answer, ruling, payment and setting. Keep it somewhere else, and to yourself.")
    with writing.form("backup") as form:
        submit_to_make(form, "Make a backup", _backup, "backup")
    offer_download("backup")


def _backup() -> Download:
    if not database_path().exists():
        raise FloorcallError("There is nothing to back up yet.")
    with TemporaryDirectory() as folder:
        target = Path(folder, f"floorcall-backup-{date.today()}.zip")
        notices = write_backup(database_path(), target)
        return Download(target.name, target.read_bytes(), notices)


def offer_restore() -> None:
    def restore() -> Done:
        with TemporaryDirectory() as folder:
            backup = Path(folder, "backup.zip")
            backup.write_bytes(upload.value.getvalue())
            return restore_from(backup, upload)

    st.header("Restore")
    with writing.form("restore") as form:
        upload = form.field(st.file_uploader, "A backup that floorcall made", type=["zip"], required=True, width=620)
        form.submit("Restore", Act(restore, ask=ask_before_restoring, alone=True))


def restore_from(backup: Path, chosen_in: Field) -> Done:
    try:
        aside, notices = replace_league(
            database_path(), lambda new: restore_backup(backup, new, checking), "before restoring"
        )
    except FloorcallError as error:
        raise FieldError(chosen_in, f"Nothing was restored: {error.reason}") from None
    said = f"Restored {count(_games(), 'game')}. What was here before is kept in the folder “{aside.name}”."
    return Done(" ".join([said, *notices]), undo=going_back(aside))


def ask_before_restoring() -> Question | None:
    """It does not read the league, which may be damaged."""
    if not (database_path().exists() or league_path(database_path()).exists()):
        return None
    lines = [
        "The backup takes the place of this league: its nights, rulings, payments and settings.",
        "This league is set aside, not deleted. The password stays as it is now.",
    ]
    return Question("Replace this league?", lines, "Restore the backup")


def offer_export(seasons: list[str]) -> None:
    def export() -> Download:
        with open_league() as league:
            games = league.logged_keys(league.in_season(season.value or None))
            if not games:
                raise FieldError(season, "There are no hands to export.")
            data, notes = export_zip(league, games, format.value, anonymous=anonymous.value)
        return Download(f"floorcall-{format.value}.zip", data, notes)

    st.header("Export")
    with writing.form("export") as form:
        with st.container(horizontal=True):
            format = form.field(st.selectbox, "What", list(_FORMATS), format_func=_FORMATS.get, width=340)
            season = form.field(
                st.selectbox, "Of", ["", *seasons], format_func=lambda name: name or "Every night", width=240
            )
        anonymous = form.field(st.checkbox, "Replace names, and leave out cards that were never shown")
        submit_to_make(form, "Make the export", export, "export")
    offer_download("export")

"""A backup is a zip of plain text: the logs, the claimed results, the journal and the league's own files.

Nothing derived is in it. Restoring audits the logs again.
"""

import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path, PurePosixPath
from typing import Annotated

from pydantic import Field, ValidationError

from auditor.atomic import atomic_write
from auditor.errors import FloorcallError
from auditor.intake.files import LARGEST_FILE
from auditor.intake.reauditing import StoredLog, audit_logs, stored_logs
from auditor.league.journal import Journal
from auditor.league.league_file import league_path, load_settings
from auditor.league.stated.stored import store_stated
from auditor.password import password_path
from auditor.settings_file import Settings, SettingsFile
from auditor.store.database import reading, writing
from auditor.store.sources import set_imported_at
from parser.errors import UnreadableError
from parser.results.reading import read_claims

_FORMAT = 1
_CONTENTS = "contents.json"
_NOT_RESTORED = "Nothing was restored."


class _File(Settings):
    source: Annotated[str, Field(pattern="^[0-9a-f]{64}$")]
    name: str
    imported_at: datetime
    chosen_rules: str | None = None


class _JournalRow(Settings):
    entry: int
    made_at: datetime
    author: str
    body: str


class _Contents(Settings):
    format: int
    logs: list[_File]
    claims: list[_File]
    journal: list[_JournalRow]
    league: str | None
    password: str | None
    rules_files: dict[str, str]  # by their paths from the league file


def write_backup(database: Path, target: Path) -> None:
    if target.exists():
        raise FloorcallError("this exists already.", file=target)
    if not database.exists():
        raise FloorcallError("there is no such database.", file=database)
    try:
        with (
            atomic_write(target) as draft,
            zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED) as archive,
            reading(database) as opened,
        ):
            imported = {
                row["source"]: row["imported_at"] for row in opened.rows("SELECT source, imported_at FROM sources")
            }
            logs = []
            for source, name, text, rules in stored_logs(opened, opened.column("SELECT game FROM games")):
                archive.writestr(f"files/{source}.txt", text)
                logs.append(_File(source=source, name=name, imported_at=imported[source], chosen_rules=rules))
            claims = opened.rows("SELECT source, name, imported_at, text FROM claims")
            for claim in claims:
                archive.writestr(f"files/{claim['source']}.txt", claim.pop("text"))
            contents = _Contents(
                format=_FORMAT,
                logs=logs,
                claims=[_File(**claim) for claim in claims],
                journal=[_JournalRow(**row) for row in opened.rows("FROM journal ORDER BY entry")],
                league=_text_of(league_path(database)),
                password=_text_of(password_path(database)),
                rules_files=dict(_rules_files(database)),
            )
            archive.writestr(_CONTENTS, contents.model_dump_json(indent=1))
    except OSError as error:
        raise FloorcallError(str(error.strerror), file=target) from None


def _text_of(path: Path) -> str | None:
    return SettingsFile.text_of(path) if path.is_file() else None


def _is_within(name: str) -> bool:
    path = PurePosixPath(name)
    return path.suffix == ".toml" and not path.is_absolute() and ".." not in path.parts and not set(name) & set("\\:")


def _rules_files(database: Path) -> Iterator[tuple[str, str]]:
    """The league's own rules and their parents, as far as they lie in the database's folder."""
    wanted = [f"{database.stem}.rules.toml", *(season.rules for season in load_settings(database).seasons)]
    for name in wanted:
        if _is_within(name) and (text := _text_of(database.parent / name)) is not None:
            yield name, text
            parent = str(PurePosixPath(name).parent / str(SettingsFile(name, text).values.get("parent", "")))
            if parent not in wanted:
                wanted.append(parent)


def restore_backup(backup: Path, database: Path) -> None:
    """The database is built aside, and appears only when it is whole."""
    if database.exists():
        raise FloorcallError("this exists already.", file=database, advice="Restore into a new file with --db.")
    try:
        database.parent.mkdir(parents=True, exist_ok=True)
        with zipfile.ZipFile(backup) as archive, tempfile.TemporaryDirectory(dir=database.parent, prefix=".") as aside:
            contents = _Contents.model_validate_json(_member(archive, _CONTENTS))
            if contents.format > _FORMAT:
                raise FloorcallError(
                    "a newer floorcall made this backup.", file=backup, advice="Upgrade to restore it."
                )
            draft = Path(aside, database.name)
            beside = _files_beside(contents, database)
            for path, text in _files_beside(contents, draft).items():
                _write(path, text)
            if clash := [path for path, text in beside.items() if _text_of(path) not in (None, text)]:
                raise FloorcallError("the backup has another file of this name.", file=clash[0], advice=_NOT_RESTORED)
            _fill(draft, archive, contents)
            for path, text in beside.items():
                _write(path, text)
            draft.replace(database)
    except OSError as error:
        raise FloorcallError(str(error.strerror), file=error.filename or backup) from None
    except (zipfile.BadZipFile, zlib.error, KeyError, EOFError, UnicodeError, ValidationError, UnreadableError):
        raise FloorcallError(
            "this is not a floorcall backup, or it is damaged.", file=backup, advice=_NOT_RESTORED
        ) from None


def _member(archive: zipfile.ZipFile, name: str) -> str:
    if archive.getinfo(name).file_size > 3 * LARGEST_FILE:  # as UTF-8, a one-byte code page can treble
        raise zipfile.BadZipFile
    return archive.read(name).decode()


def _files_beside(contents: _Contents, database: Path) -> dict[Path, str]:
    files = {league_path(database): contents.league, password_path(database): contents.password}
    files |= {database.parent / name: text for name, text in contents.rules_files.items() if _is_within(name)}
    return {path: text for path, text in files.items() if text is not None}


def _write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.touch(0o600)
    path.write_text(text, "utf-8")


def _fill(database: Path, archive: zipfile.ZipFile, contents: _Contents) -> None:
    def text(file: _File) -> str:
        return _member(archive, f"files/{file.source}.txt")

    with writing(database) as opened:
        opened.insert("journal", [dict(row) for row in contents.journal])
        Journal(opened)  # reads every entry, so that a damaged one is refused now
        for claim in contents.claims:
            store_stated(opened, claim.source, claim.name, text(claim), read_claims(text(claim)))
    audit_logs(
        database, (StoredLog(log.source, log.name, text(log), log.chosen_rules) for log in contents.logs), jobs=None
    )
    with writing(database) as opened:
        for file in (*contents.logs, *contents.claims):
            set_imported_at(opened, file.source, file.imported_at)

"""A backup is a zip of plain text: the logs, the claimed results, the journal, the inbox and the league's own files.

Restoring audits the logs again. Both return notices for the organiser: of what is damaged, moved or left out.
"""

import tempfile
import zipfile
import zlib
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from datetime import datetime
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field, ValidationError

from auditor.atomic import atomic_write
from auditor.errors import FloorcallError
from auditor.intake.backup_settings import SavedFile, files_to_restore, gather_settings, settings_mistakes
from auditor.intake.files import LARGEST_FILE
from auditor.intake.house_rules import ChosenRules, HouseRules, SeasonRules
from auditor.intake.importing import Progress, importing
from auditor.league.declared import roster_beside
from auditor.league.journal import Journal
from auditor.league.league_file import league_path
from auditor.league.people import Member
from auditor.league.stated.stored import store_stated
from auditor.replay.game import Game
from auditor.rules.loading import stored_rules
from auditor.rules.model import Rules
from auditor.settings_file import Settings, SettingsFile
from auditor.store.damage import DamagedError, wal_path
from auditor.store.database import Database, as_it_is, writing
from auditor.store.packing import pack, unpack
from auditor.store.sources import CHOSEN, name_and_text, set_imported_at
from parser.errors import UnreadableError
from parser.results.reading import read_claims
from parser.sites import split

_FORMAT = 2
_CONTENTS = "contents.json"
_NOT_RESTORED = "Nothing was restored."


class _File(Settings):
    source: Annotated[str, Field(pattern="^[0-9a-f]{64}$")]
    name: str
    imported_at: datetime
    chosen_rules: str | None = None
    # What its seasons gave each of its games, for a restore that cannot read the league file.
    season_stamp: str = ""
    season_rules: dict[str, str] = Field(default_factory=dict)

    @property
    def member(self) -> str:
        return f"files/{self.source}.txt"


class _JournalRow(Settings):
    entry: int
    made_at: datetime
    author: str
    body: str


class _InboxRow(Settings):
    item: Annotated[str, Field(pattern="^[0-9a-f]+$")]
    sent_at: datetime
    sender: str
    name: str
    kind: Literal["dispute", "log"]
    note: str
    hand: str
    step: int
    file: str
    source: str

    @property
    def member(self) -> str:
        return f"inbox/{self.item}.txt"


class _Format(Settings, extra="ignore"):
    format: int


class _Contents(Settings):
    format: int
    logs: list[_File]
    claims: list[_File]
    journal: list[_JournalRow]
    inbox: list[_InboxRow] = Field(default_factory=list)
    settings: list[SavedFile] = Field(default_factory=list)
    # Format 1 held the text of the settings here.
    league: str | None = None
    password: str | None = None
    rules_files: dict[str, str] = Field(default_factory=dict)


def write_backup(database: Path, target: Path) -> list[str]:
    """The database is read as it is, so one that cannot be upgraded can still be saved."""
    if target.exists():
        raise FloorcallError("this exists already.", file=target)
    if not database.exists():
        raise FloorcallError("there is no such database.", file=database)
    notices: list[str] = []
    settings = gather_settings(database, notices)
    try:
        with atomic_write(target) as draft, zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED) as archive:
            contents = _save_database(database, archive, notices)
            for file, data in settings:
                archive.writestr(f"settings/{file.place}", data)
                contents.settings.append(file)
            archive.writestr(_CONTENTS, contents.model_dump_json(indent=1, exclude_defaults=True))
    except OSError as error:
        raise FloorcallError(f"the backup could not be written: {error.strerror}", file=target) from None
    if mistakes := _mistakes(database, contents):
        notices += [*mistakes, "Every log and ruling is saved, and the settings are saved as they are."]
    return notices


def _save_database(database: Path, archive: zipfile.ZipFile, notices: list[str]) -> _Contents:
    rules = _rules_by_source(database, notices)
    logs, claims = [], []

    def save(file: _File, text: str) -> _File:
        _write_member(archive, file.member, text.encode())
        return file

    with as_it_is(database, write=False) as opened:
        opened.edition()  # refuses a newer release's, whose tables may hold more
        journal = [_JournalRow(**row) for row in opened.rows("FROM journal ORDER BY entry")]
        for row in opened.rows("SELECT source, name, imported_at, text FROM claims ORDER BY source"):
            text = row.pop("text")
            claims.append(save(_File(**row), text))
        for row in opened.rows("SELECT source, name, imported_at, audited_under FROM sources ORDER BY name, source"):
            stamp = row.pop("audited_under").rpartition(" ")[2]  # the first databases put the release before it
            of_games = rules.get(row["source"], {})
            if stamp.startswith(CHOSEN):
                row["chosen_rules"] = min(of_games.values(), default=None)
            elif stamp and of_games:
                row.update(season_stamp=stamp, season_rules=of_games)
            logs.append(save(_File(**row), name_and_text(opened, row["source"])[1]))
        inbox = _save_inbox(opened, archive)
    return _Contents(format=_FORMAT, logs=logs, claims=claims, journal=journal, inbox=inbox)


def _save_inbox(database: Database, archive: zipfile.ZipFile) -> list[_InboxRow]:
    items = []
    for row in database.rows("FROM inbox ORDER BY sent_at") if database.has_table("inbox") else ():
        packed = row.pop("packed_data")
        items.append(_InboxRow(**row))
        if packed:
            _write_member(archive, items[-1].member, unpack(packed))
    return items


def _write_member(archive: zipfile.ZipFile, name: str, data: bytes) -> None:
    try:
        archive.writestr(name, data)
    except OSError as error:  # or it would be taken for the database's
        raise FloorcallError(f"The backup could not be written: {error.strerror}") from None


def _rules_by_source(database: Path, notices: list[str]) -> dict[str, dict[str, str]]:
    """The rules of each log's games. They are in derived tables, whose damage is no reason to lose the logs."""
    rules: dict[str, dict[str, str]] = {}
    try:
        with as_it_is(database, write=False) as opened:
            opened.edition()
            for row in opened.rows("SELECT source, game, rules FROM games JOIN game_sources USING (game)"):
                rules.setdefault(row["source"], {})[row["game"]] = row["rules"]
    except DamagedError:
        notices.append(
            f"{database} is damaged. Every log and ruling is saved, but not the rules that were chosen for a game: "
            "after a restore, it has its season's or its site's."
        )
    return rules


def _mistakes(database: Path, contents: _Contents) -> list[str]:
    mistakes = settings_mistakes(database)
    if not league_path(database).exists() and any(log.season_stamp for log in contents.logs):
        mistakes.append(f"{league_path(database)}: this is missing, though games were judged by its seasons' rules.")
    return mistakes


def restore_backup(backup: Path, database: Path, progress: Progress | None = None) -> list[str]:
    """The database is built aside, and appears only when it is whole."""
    for path in (database, wal_path(database)):  # a log that is left over would be played into the new database
        if path.exists():
            raise FloorcallError("this exists already.", file=path, advice="Restore into a new file with --db.")
    try:
        database.parent.mkdir(parents=True, exist_ok=True)
        with (
            zipfile.ZipFile(backup) as archive,
            tempfile.TemporaryDirectory(dir=database.parent, prefix=".") as aside,
            ExitStack() as undo,
        ):
            contents = _read_contents(archive, backup)
            _put_beside(files_to_restore(_saved_settings(archive, contents), database), undo)
            rules = _RestoredRules(database, contents)
            draft = Path(aside, database.name)
            left_out = _fill(draft, archive, contents, rules, roster_beside(database), progress)
            draft.replace(database)
            undo.pop_all()
    except OSError as error:
        raise FloorcallError(str(error.strerror), file=error.filename or backup) from None
    except (zipfile.BadZipFile, zlib.error, KeyError, EOFError, UnicodeError, ValidationError):
        raise FloorcallError(
            "this is not a floorcall backup, or it is damaged.", file=backup, advice=_NOT_RESTORED
        ) from None
    moved = [
        f"The rules file {file.was_outside} is restored as {database.parent / file.place}."
        for file in contents.settings
        if file.was_outside
    ]
    return [*moved, *left_out, *_mistakes(database, contents), *rules.notices()]


def _member(archive: zipfile.ZipFile, name: str) -> bytes:
    if archive.getinfo(name).file_size > 3 * LARGEST_FILE:  # as UTF-8, a one-byte code page can treble
        raise zipfile.BadZipFile
    return archive.read(name)


def _read_contents(archive: zipfile.ZipFile, backup: Path) -> _Contents:
    text = _member(archive, _CONTENTS)
    if _Format.model_validate_json(text).format > _FORMAT:
        raise FloorcallError("a newer floorcall made this backup.", file=backup, advice="Upgrade to restore it.")
    return _Contents.model_validate_json(text)


def _saved_settings(archive: zipfile.ZipFile, contents: _Contents) -> list[tuple[SavedFile, bytes]]:
    texts = [(SavedFile(role="rules", place=name), text) for name, text in contents.rules_files.items()]
    if contents.league is not None:
        texts.append((SavedFile(role="league", place=""), contents.league))
    if contents.password is not None:
        texts.append((SavedFile(role="password", place=""), contents.password))
    members = [(file, _member(archive, f"settings/{file.place}")) for file in contents.settings]
    return members + [(file, text.encode()) for file, text in texts]


def _put_beside(files: dict[Path, bytes], undo: ExitStack) -> None:
    """They go to their places first, since a league file's paths start from there."""
    for path, data in files.items():
        if not path.exists():
            undo.callback(path.unlink, missing_ok=True)
            with atomic_write(path) as draft:
                draft.touch(0o600)
                draft.write_bytes(data)
        elif path.read_bytes() != data and not _reads_as(path, data):
            advice = f"{_NOT_RESTORED} Restore into a new folder with --db."
            raise FloorcallError("the backup has another file of this name.", file=path, advice=advice)


def _reads_as(path: Path, data: bytes) -> bool:
    """Format 1 kept a file's text, without its encoding and line ends."""
    try:
        return SettingsFile.text_of(path).encode() == data
    except FloorcallError:
        return False


class _RestoredRules:
    """Those chosen for a log, or else its season's. With no league file to go by, those that last judged it."""

    def __init__(self, database: Path, contents: _Contents) -> None:
        self._format = contents.format
        self._logs = {log.source: log for log in contents.logs}
        self._has_league = league_path(database).exists()
        self._seasons = None
        if self._has_league:
            with suppress(FloorcallError):
                self._seasons = SeasonRules(database)

    def _rules_of(self, log: _File) -> HouseRules | None:
        return ChosenRules(stored_rules(log.chosen_rules)) if log.chosen_rules else self._seasons

    def house_of(self, game: Game) -> Rules | None:
        logs = [self._logs[source] for source in {copy.source for copies in game.hands() for copy in copies}]
        log = max(logs, key=lambda log: (log.chosen_rules or "", log.source))  # chosen rules win over a season's
        if rules := self._rules_of(log):
            return rules.house_of(game)
        text = log.season_rules.get(game.first.key) or min(log.season_rules.values(), default=None)
        return stored_rules(text) if text else None

    def stamp_of(self, source: str) -> str:
        rules = self._rules_of(self._logs[source])
        return rules.stamp_of(source) if rules else self._logs[source].season_stamp

    def notices(self) -> list[str]:
        if self._seasons or not self._has_league:
            return []
        if self._format > 1:
            return ["Put that right before you go on. Each game has the rules that it had when the backup was made."]
        return [
            "This backup does not hold those rules, so the seasons' games were judged by their sites' own. "
            "Put that right, and `floorcall league` will audit them again by the league's."
        ]


def _fill(
    database: Path,
    archive: zipfile.ZipFile,
    contents: _Contents,
    rules: HouseRules,
    roster: Sequence[Member],
    progress: Progress | None,
) -> list[str]:
    """Returns a notice for each file that this release can no longer read."""
    left_out = []

    def leave_out(file: _File, error: UnreadableError) -> None:
        left_out.append(
            f"{file.name} was left out, since this release cannot read it: {error.reason}. "
            f"Its text is {file.member} in the backup, and its rulings are kept."
        )

    with writing(database) as opened:
        opened.insert("journal", [dict(row) for row in contents.journal])
        Journal(opened)  # reads every entry, so that a damaged one is refused now
        for item in contents.inbox:
            packed = pack(_member(archive, item.member)) if item.kind == "log" else None
            opened.insert("inbox", [dict(item) | {"packed_data": packed}])
        for claim in contents.claims:
            text = _member(archive, claim.member).decode()
            try:
                store_stated(opened, claim.source, claim.name, text, read_claims(text))
            except UnreadableError as error:
                leave_out(claim, error)
    with importing(database, rules, jobs=None, progress=progress, roster=roster) as run:
        for log in contents.logs:
            text = _member(archive, log.member).decode()
            run.workers.expect(len(text))
            try:
                run.queue(log.source, log.name, text, split(text))
            except UnreadableError as error:
                leave_out(log, error)
        run.finish()
    with writing(database) as opened:
        for file in (*contents.logs, *contents.claims):
            set_imported_at(opened, file.source, file.imported_at)
    return left_out

"""Finds the files behind the paths that the user gave: in folders, zips, e-mails and workbooks."""

import io
import os
import re
import zipfile
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from auditor.errors import FloorcallError
from auditor.intake.possible_logs import LOG_ENDINGS, OFFICE_DOCUMENT, is_own_page, not_a_log, possible_log
from auditor.report import Refusal
from parser.errors import UnreadableError
from parser.sites import is_log
from parser.text import printable
from parser.workbook import is_workbook, sheets, unpacked_size

LARGEST_FILE = 256 * 2**20
MOST_LINES = 10_000_000
LARGEST_ZIP_CONTENT = 4 * 2**30
MOST_ZIP_MEMBERS = 50_000
DEEPEST_ZIP = 2  # a zip in a zip
_LARGEST_ZIP_RATIO = 200  # logs shrink about tenfold
_SMALL_ZIP_CONTENT = 4 * 2**20  # harmless at any ratio
_LONGEST_MEMBER_NAME = 500
# `zipfile` unpacks the other methods with no bound, whatever size a member claims.
_ZIP_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_NEVER_LOGS = (".duckdb", ".wal", ".ds_store")  # opening a database's file would drop this process's lock on it
_DOCUMENT_PARTS = ("[Content_Types].xml", "mimetype")  # office documents are zips too
# Header lines, one of which says that the body is in parts or encoded. Any other e-mail is read as the text that it is.
_PACKED_MAIL = re.compile(
    rb"(?i)(?:(?:[\w-]+:|[ \t]).*\n)*?Content-(?:Type:\s*multipart/|Transfer-Encoding:\s*(?:base64|quoted-printable))"
)
_LONGEST_MAIL_HEADER = 2**16


class File(NamedTuple):
    name: str
    data: bytes
    named: bool  # by the user, rather than met in a folder or zip


@dataclass
class _Allowance:
    """What a zip may still unpack to. The zips inside it share this, or their ratios would multiply."""

    size: int
    members: int


def find_files(paths: Iterable[str], database: Path) -> Iterator[File | Refusal]:
    for given in paths:
        if os.path.isdir(given):  # noqa: PTH112 - unlike Path.is_dir, this never raises
            yield from _search(given, database)
        else:
            yield from _open(given, database, named=True)


def _search(top: str, database: Path) -> Iterator[File | Refusal]:
    """Whatever is passed over is listed, so that no log is left out in silence."""
    errors: list[OSError] = []
    seen: set[str] = set()
    empty = True
    for folder, subfolders, names in os.walk(top, onerror=errors.append, followlinks=True):
        subfolders.sort()
        if (real := os.path.realpath(folder)) in seen:  # a link that leads back
            subfolders.clear()
        elif folder != top and Path(folder).name.startswith("."):
            subfolders.clear()
            reason = "this is a hidden folder: name it to have it searched"
            may_be_log = any(name.lower().endswith(LOG_ENDINGS) for name in names)
            yield Refusal(printable(folder), reason, skipped=True, may_be_log=may_be_log)
        else:
            seen.add(real)
            empty = empty and not names
            for name in sorted(names):
                yield from _open(os.path.join(folder, name), database, named=False)  # noqa: PTH118 - keeps the spelling given
    yield from (Refusal(printable(str(error.filename)), str(error.strerror)) for error in errors)
    if empty and not errors:
        yield Refusal(printable(top), "this folder holds no files", skipped=True)


def _open(spelt: str, database: Path, *, named: bool) -> Iterator[File | Refusal]:
    path, name = Path(spelt), printable(spelt)
    try:
        if name.lower().endswith(_NEVER_LOGS) or path.resolve() == database.resolve():
            yield Refusal(name, "this is a database or a system file, not a log", skipped=not named)
            return
        if not named and not path.is_file():
            yield Refusal(name, "this is not an ordinary file", skipped=True, may_be_log=name.endswith(LOG_ENDINGS))
            return
        with path.open("rb") as stream:
            head = stream.read(4096)
            if path.stat().st_size > LARGEST_FILE:
                is_binary = b"\0\0\0" in head and not head.startswith(b"PK")
                refusal = _too_large(name)
                yield not_a_log(name, head, refusal.reason, named=named) if is_binary else refusal
                return
            data = head + stream.read(LARGEST_FILE)
    except FileNotFoundError:
        yield Refusal(name, "there is no such file or folder")
    except (OSError, ValueError) as error:
        yield Refusal(name, getattr(error, "strerror", None) or str(error))
    else:
        yield from unpack(File(name, data, named)) if len(data) <= LARGEST_FILE else [_too_large(name)]


def _too_large(name: str) -> Refusal:
    return Refusal(name, f"the file is larger than {LARGEST_FILE // 2**20} MB: split it into several")


def unpack(file: File) -> Iterator[File | Refusal]:
    """The file itself, or the parts of a zip, an e-mail or a workbook. They are never written to disk."""
    size = min(LARGEST_ZIP_CONTENT, _LARGEST_ZIP_RATIO * len(file.data) + _SMALL_ZIP_CONTENT)
    return _unpack(file, 1, _Allowance(size, MOST_ZIP_MEMBERS))


def _unpack(file: File, depth: int, left: _Allowance) -> Iterator[File | Refusal]:
    if not file.named and not file.data and not file.name.lower().endswith(LOG_ENDINGS):
        yield Refusal(file.name, "the file is empty", skipped=True)  # an empty .csv, though, is a failed download
    elif is_workbook(file.data):
        yield from _open_workbook(file, left)
    elif file.data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        yield from _unzip(file, depth, left)
    elif is_own_page(file.data):
        yield Refusal(file.name, "this is a page that floorcall wrote, not a log", skipped=not file.named)
    elif len(file.data) > LARGEST_FILE:
        yield _too_large(file.name)
    elif len(file.data) > MOST_LINES and max(map(file.data.count, b"\n\r")) > MOST_LINES:
        yield Refusal(file.name, f"the file has more than {MOST_LINES:,} lines: split it into several")
    elif _PACKED_MAIL.match(file.data, 0, _LONGEST_MAIL_HEADER):
        yield from _open_mail(file, depth, left)
    else:
        yield file


def _open_workbook(file: File, left: _Allowance) -> Iterator[File | Refusal]:
    """Each sheet is a file. Of several, some may be the owner's notes, so they count as met in a folder."""
    size = unpacked_size(file.data)
    if size > left.size:
        yield Refusal(file.name, f"a workbook may unpack to {_LARGEST_ZIP_RATIO} times its size: save it as CSV")
        return
    left.size -= size
    try:
        texts = sheets(file.data, is_log)
    except UnreadableError as error:
        yield Refusal(file.name, error.reason)
        return
    if not texts:
        yield Refusal(file.name, "this workbook is empty", skipped=not file.named)
    for title, text in texts.items():
        data = text.encode(errors="replace")
        if len(texts) == 1:
            yield file._replace(data=data)
        else:
            yield File(f"{file.name}/{printable(title[:_LONGEST_MEMBER_NAME])}", data, named=False)


def the_one(parts: Iterable[File | Refusal], fits: Callable[[File], bool], wanted: str) -> File:
    """Where a single file is asked for: the part that fits, or else the first, for its reader to refuse."""
    files = []
    for part in parts:
        if isinstance(part, File):
            files.append(part)
        else:
            raise FloorcallError(part.reason, file=part.file)
    if not files:
        raise FloorcallError(f"The file is empty, where it should hold {wanted}.")
    first, *others = [file for file in files if fits(file)] or files[:1]
    if others:
        cause = f"this holds {wanted}, and so does {others[0].name}."
        raise FloorcallError(cause, file=first.name, advice="Save the one that you mean as a file of its own.")
    return first


def _open_mail(file: File, depth: int, left: _Allowance) -> Iterator[File | Refusal]:
    """Its attachments, and its text, into which a log may have been pasted."""
    from email import message_from_bytes, policy  # slow to import, and seldom needed

    try:
        message = message_from_bytes(file.data, policy=policy.default)
        parts = [part for part in message.walk() if not part.is_multipart()]
        if message.get_body(("plain",)) is not None:  # the same text may follow as a page
            parts = [part for part in parts if part.get_filename() or part.get_content_type() != "text/html"]
        contents = [(part.get_filename(), part.get_payload(decode=True)) for part in parts]
        whole = not any(part.defects for part in message.walk())
    except Exception:  # `email` lists none of its errors
        contents, whole = [], False
    if depth > DEEPEST_ZIP + 1 or len(contents) > left.members or not whole:
        reason = "this e-mail is damaged or packed too deep, and may hold a log: save its attachments as files"
        yield possible_log(file.name, reason, named=file.named)
        return
    left.members -= len(contents)
    for number, (name, data) in enumerate(contents, 1):
        if isinstance(data, bytes) and (name or data.strip()):
            name = printable(name[-_LONGEST_MEMBER_NAME:]) if name else f"part {number}"
            yield from _unpack(File(f"{file.name}/{name}", data, named=False), depth + 1, left)


def _unzip(file: File, depth: int, left: _Allowance) -> Iterator[File | Refusal]:
    if file.data.count(b"PK\x01\x02") > left.members:  # each entry's mark: listing millions of them would take minutes
        yield Refusal(file.name, f"a zip may hold {MOST_ZIP_MEMBERS:,} files in all: split this one into several")
        return
    try:
        archive = zipfile.ZipFile(io.BytesIO(file.data))
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        yield Refusal(file.name, "the zip is damaged or incomplete")
        return
    members = [member for member in archive.infolist() if not member.filename.endswith("/")]
    size = sum(member.file_size for member in members)
    left.members -= len(archive.infolist())
    if any(member.filename in _DOCUMENT_PARTS for member in members):
        yield possible_log(file.name, OFFICE_DOCUMENT, named=file.named)
    elif not members:
        yield Refusal(file.name, "this zip holds no files", skipped=not file.named)
    elif depth > DEEPEST_ZIP:
        yield Refusal(file.name, f"zips are nested more than {DEEPEST_ZIP} deep: unpack this one")
    elif size > left.size:
        limit = f"{_LARGEST_ZIP_RATIO} times its size, and {LARGEST_ZIP_CONTENT // 2**30} GB in all"
        yield Refusal(file.name, f"a zip may unpack to {limit}: if you trust this one, unpack it yourself")
    else:
        left.size -= size
        for member in sorted(members, key=lambda member: member.filename):
            found = _member(archive, member, f"{file.name}/{printable(member.filename[-_LONGEST_MEMBER_NAME:])}")
            yield from _unpack(found, depth + 1, left) if isinstance(found, File) else [found]


def _member(archive: zipfile.ZipFile, member: zipfile.ZipInfo, name: str) -> File | Refusal:
    if member.file_size > LARGEST_FILE:
        return _too_large(name)
    if member.flag_bits & 1:
        return Refusal(name, "it has a password")
    if member.compress_type not in _ZIP_METHODS:
        return Refusal(name, "it is packed in a way that floorcall cannot read: unpack the zip first")
    try:
        with archive.open(member) as stream:
            return File(name, stream.read(member.file_size + 1), named=False)
    except Exception:  # `zipfile` and `zlib` have many errors, and list none
        return Refusal(name, "this part of the zip is damaged")

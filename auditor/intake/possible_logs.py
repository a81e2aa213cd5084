"""Tells a file that may hold hands, in a form that is not read, from one that is plainly something else."""

import re
from contextlib import suppress

from auditor.report import Refusal
from parser.errors import UnreadableError
from parser.near_misses import reads_like_poker
from parser.text import decode

LOG_ENDINGS = (".txt", ".csv", ".log", ".json", ".ohh", ".phh", ".phhs", ".zip", ".xlsx", ".xls", ".ods")
OFFICE_DOCUMENT = "this is an office document, which may hold a log: save it as CSV or text"
_SEARCHED = 2**20  # bytes
_PAGE_HEAD = 1000
_SYSTEM_FILE = re.compile(r"(?i)(?:^|[/\\])(?:\._[^/\\]*|thumbs\.db)$")  # they look like a log and like a document
# A page, a page of the first release, and a site's file of replays.
_OWN_PAGE = re.compile(rb'<meta name="generator" content="floorcall"| \xc2\xb7 floorcall</title>|\AshowGame\(\{')
# By how a file starts.
_WRAPPINGS = {
    rb"%PDF-": "this is a PDF, which may hold a log: ask for the file that the site gave",
    rb"\xd0\xcf\x11\xe0": "this is an office document or an Outlook message, which may hold a log: save it as text",
    rb"\x1f\x8b|BZh\d1AY|\xfd7zXZ|7z\xbc\xaf|Rar!\x1a|\x28\xb5\x2f\xfd|MSCF\0|(?s:.{257})ustar[\0 ]": (
        "this is an archive other than a zip, which may hold a log: unpack it"
    ),
    rb"(?s:bplist00.{0,200}(?:WebMainResource|NSURLNameKey))": (
        "this is a saved page, or stands for a file that is still in iCloud: download the file itself"
    ),
}
_ENCODED_MAIL = re.compile(rb"(?im)^Content-Transfer-Encoding: *(?:base64|quoted-printable)")


def is_own_page(data: bytes) -> bool:
    """A report or a replay quotes logs, and is often saved beside them."""
    return bool(_OWN_PAGE.search(data, 0, _PAGE_HEAD))


def possible_log(name: str, reason: str, *, named: bool) -> Refusal:
    return Refusal(name, reason, skipped=not named, may_be_log=True)


def not_a_log(name: str, data: bytes, reason: str, *, named: bool) -> Refusal:
    """For a file that no reader took. `reason` stands if the file is plainly something else."""
    if doubt := _doubt(name, data[:_SEARCHED]):
        return possible_log(name, doubt, named=named)
    return Refusal(name, reason, skipped=not named)


def _doubt(name: str, head: bytes) -> str:
    if _SYSTEM_FILE.search(name):
        return ""
    for start, reason in _WRAPPINGS.items():
        if re.match(start, head):
            return reason
    if _ENCODED_MAIL.search(head):
        return "this is a mailbox or a saved page, which may hold a log: save the log as a file of its own"
    with suppress(UnreadableError):
        if reads_like_poker(decode(head)):
            return "this reads like poker hands, in a form that floorcall does not know: ask for the site's own file"
        return ""
    if name.lower().endswith(LOG_ENDINGS):
        return "this is named like a log, but is a binary file: download it again"
    return ""

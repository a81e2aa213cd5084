"""Bytes to text, however the file was saved."""

import codecs
import re
from contextlib import suppress
from unicodedata import normalize

from parser.errors import UnreadableError

# Controls and direction overrides could rewrite what a terminal or a page shows.
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_NEVER_IN_TEXT = re.compile("[\x00-\x08\x0e-\x1a]")
_PLAIN_BYTES = bytes([9, 10, 13, *range(32, 127)])
_ARCHIVES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
# The byte-order mark and the no-break space; and the mark and two currency signs as a wrong code page shows them.
_RESPELLINGS = {"\ufeff": "", "\xa0": " ", "ï»¿": "", "Ôªø": "", "â‚¬": "€", "Â£": "£"}


def printable(text: str, *, lines: bool = False) -> str:
    """For text that did not come through `decode`: a file's name, or a string that may hold escapes."""
    shown = _CONTROL.sub("\ufffd", text).replace("\t", " ")
    return shown if lines else shown.replace("\n", "\ufffd")


def decode(data: bytes) -> str:
    """The file's text, with "\\n" for each line end and U+FFFD for each control character."""
    if data.startswith(_ARCHIVES):
        raise UnreadableError("this is a zip archive or an office document, not a text log", foreign=True)
    text = _as_text(data)
    sample = text[:4096].rstrip("\0")
    if len(_NEVER_IN_TEXT.findall(sample)) > len(sample) // 50 + 1:
        raise UnreadableError("this is a binary file, not a text log", foreign=True)
    text = _cleaned(text)
    if not text or text.isspace():
        raise UnreadableError("the file is empty")
    return text


def _as_text(data: bytes) -> str:
    # UnicodeDammit knows UTF-16 only by its byte-order mark, and a log without one would be skipped as binary.
    unmarked = [name for name, start in (("utf-16-le", 1), ("utf-16-be", 0)) if data[start:16:2] == bytes(8)]
    if unmarked or data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        data = data[: len(data) // 2 * 2]  # without the half of a character that was cut in two
    else:
        with suppress(UnicodeDecodeError):  # most logs are UTF-8, and the library takes 0.1 s to import
            text, used = codecs.utf_8_decode(data)  # stops before a character that was cut in two
            if used == len(data) or not text.isascii():  # after plain ASCII, that may be a code page's last letter
                return text
    from bs4 import UnicodeDammit

    return UnicodeDammit(data, unmarked, user_encodings=["utf-8", "windows-1252", "latin-1"]).unicode_markup or ""


def _cleaned(text: str) -> str:
    if "\r" in text:
        text = re.sub(r"\r{2,3}\n", "\n", text) if "\r\r" in text else text
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    unusual = text.encode(errors="replace").translate(None, _PLAIN_BYTES).decode()  # far quicker to search
    if _CONTROL.search(unusual):
        text = _CONTROL.sub("\ufffd", text.rstrip("\0\x1a"))
    for spelling, meant in _RESPELLINGS.items():
        if spelling in unusual:
            text = text.replace(spelling, meant)
    # A Mac may save an accent apart from its letter, and a name must match itself from file to file.
    return normalize("NFC", text) if unusual else text

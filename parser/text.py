"""Bytes to text, however the file was saved."""

import codecs
import re
from functools import partial
from unicodedata import normalize

from parser.errors import UnreadableError as UnreadableError

# Controls and direction overrides could rewrite what a terminal or a page shows.
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_PLAIN_BYTES = bytes([9, 10, 13, *range(32, 127)])
_NON_ASCII = re.compile(r"[^\x00-\x7f]+")
# What the suits, the currency signs and the byte-order mark become when they are read in the wrong code page.
_MANGLED_SIGNS = {
    encoding: [sign.encode().decode(encoding) for sign in "♠♥♦♣€£₹\ufeff"] for encoding in ("cp1252", "mac_roman")
}
_LINE_END = re.compile(r"\r{1,3}\n|\r")


def printable(text: str, *, lines: bool = False) -> str:
    """For text that did not come through `decode`: a file's name, or a string that may hold escapes."""
    shown = _CONTROL.sub("\ufffd", text).replace("\t", " ")
    return shown if lines else shown.replace("\n", "\ufffd")


def _utf_8_or_windows_1252(data: bytes) -> str:
    """PokerStars has written files that start as UTF-8 and go on in a one-byte code page."""
    try:
        return data.decode()
    except UnicodeDecodeError:
        text = data.decode("utf-8", "surrogateescape")
    for byte in range(128, 256):
        if byte in data:
            text = text.replace(chr(0xDC00 + byte), bytes([byte]).decode("cp1252", "replace"))
    return text


def decode(data: bytes) -> str:
    """The file's text, with "\\n" for each line end and U+FFFD for each control character."""
    if wide := _wide_encoding(data):
        data = data.decode(wide, "replace").encode()
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise UnreadableError("this is a zip archive or an office document, not a text log", foreign=True)
    sample = data[:4096].rstrip(b"\0")
    if len(sample) - len(sample.translate(None, bytes([*range(9), *range(14, 27)]))) > len(sample) // 50 + 1:
        raise UnreadableError("this is a binary file, not a text log", foreign=True)
    text = _utf_8_or_windows_1252(data)
    unusual = _unusual(data)
    if _mangled_by(unusual) and (encoding := _mangled_by(text)):  # no byte was lost in that, so nothing is guessed
        text = _NON_ASCII.sub(partial(_as_utf8, encoding), text)
        unusual = _unusual(text.encode())
    if "\r" in text:
        text = _LINE_END.sub("\n", text) if "\r\r" in text else text.replace("\r\n", "\n").replace("\r", "\n")
    if _CONTROL.search(unusual):
        text = _CONTROL.sub("\ufffd", text.rstrip("\0\x1a"))
    if unusual:
        # A Mac may save an accent apart from its letter, and a name must match itself from file to file.
        text = normalize("NFC", text.replace("\ufeff", "").replace("\xa0", " "))
    if not text or text.isspace():
        raise UnreadableError("the file is empty")
    return text


def _unusual(data: bytes) -> str:
    """All but the plain characters, which are far quicker to search than the whole."""
    return _utf_8_or_windows_1252(data.translate(None, _PLAIN_BYTES))


def _mangled_by(text: str) -> str | None:
    """The one-byte code page in which some program has read this UTF-8."""
    return next((page for page, signs in _MANGLED_SIGNS.items() if any(sign in text for sign in signs)), None)


def _as_utf8(encoding: str, run: re.Match[str]) -> str:
    try:  # Windows keeps the five bytes that its code page lacks as controls
        return b"".join(sign.encode("latin-1" if sign < "\xa0" else encoding) for sign in run[0]).decode()
    except UnicodeError:
        return run[0]


def _wide_encoding(data: bytes) -> str | None:
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    for encoding, high, low in (("utf-16-le", data[1:16:2], data[0:16:2]), ("utf-16-be", data[0:16:2], data[1:16:2])):
        if high == bytes(8) and all(low):
            return encoding
    return None

"""The organiser's password for the dashboard: a salted scrypt hash, in a file beside the database."""

import hashlib
import hmac
import os
import re
import threading
import time
from pathlib import Path

from auditor.atomic import atomic_write
from auditor.errors import FloorcallError

SHORTEST = 8
_FREE_ATTEMPTS = 5
_FIRST_WAIT, _LONGEST_WAIT = 30, 900  # seconds; the wait doubles with each further failure


def password_path(database: Path) -> Path:
    return database.with_name(f"{database.stem}.password")


def _hash(password: str, salt: str) -> str:
    return hashlib.scrypt(password.encode(), salt=salt.encode(), n=2**15, r=8, p=3, maxmem=2**26).hex()


def stored_password(database: Path) -> str | None:
    """The salt and hash, or None if no password is set."""
    try:
        return password_path(database).read_text("utf-8", "replace").strip()
    except FileNotFoundError:
        return None
    except OSError as error:
        raise FloorcallError(str(error.strerror), file=password_path(database)) from None


def check_password_file(database: Path) -> None:
    stored = stored_password(database)
    if stored is not None and not re.fullmatch("scrypt:[0-9a-f]{32}:[0-9a-f]{128}", stored):
        advice = "Set a new one with `floorcall password`."
        raise FloorcallError("this is damaged, so no password fits.", file=password_path(database), advice=advice)


def set_password(database: Path, password: str | None) -> None:
    """None removes it."""
    path = password_path(database)
    if password is not None and len(password) < SHORTEST:
        raise FloorcallError(f"The password needs at least {SHORTEST} characters.")
    try:
        if password is None:
            path.unlink(missing_ok=True)
            return
        salt = os.urandom(16).hex()
        with atomic_write(path) as draft:
            draft.touch(0o600)
            draft.write_text(f"scrypt:{salt}:{_hash(password, salt)}\n", "utf-8")
    except OSError as error:
        raise FloorcallError(str(error.strerror), file=path) from None


class Gate:
    """Counts failures for all visitors together, since a browser's address and session can both be forged.

    Whoever is signed in never comes here, and so cannot be locked out.
    """

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._failures = 0
        self._opens_at = 0.0
        self._guessed_at = ""

    def admit(self, database: Path, password: str) -> str:
        """Returns what is stored, so that a sign-in lapses when the password is changed."""
        with self._lock:
            stored = stored_password(database) or ""
            if stored != self._guessed_at:  # setting a password is the organiser's way past a stranger's guesses
                self._guessed_at, self._failures, self._opens_at = stored, 0, 0.0
            if (wait := self._opens_at - time.monotonic()) > 0:
                raise FloorcallError(f"Too many wrong passwords. Try again in {int(wait) + 1} seconds.")
            salt, _, digest = stored.removeprefix("scrypt:").partition(":")
            if digest and hmac.compare_digest(_hash(password, salt).encode(), digest.encode()):
                self._failures = 0
                return stored
            self._failures += 1
            if (over := self._failures - _FREE_ATTEMPTS) >= 0:
                self._opens_at = time.monotonic() + min(_FIRST_WAIT * 2 ** min(over, 10), _LONGEST_WAIT)
            raise FloorcallError("That is not the password.")

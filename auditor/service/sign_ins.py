"""The organiser's sign-ins. Each is a signed cookie, and is also listed in the settings, so that it can be ended."""

import hashlib
import time
from datetime import timedelta
from pathlib import Path
from secrets import token_urlsafe

from itsdangerous import Signer

from auditor.service.settings import change_settings, cookie_key, read_settings

LASTS = timedelta(days=30)


def _signer(key: str, stored_password: str) -> Signer:
    """What is stored has a new salt whenever a password is set, and then no earlier signature fits."""
    return Signer(key, salt=f"sign-in {stored_password}", digest_method=hashlib.sha256)


def _listed_as(cookie: str) -> str:
    return hashlib.sha256(cookie.encode(errors="replace")).hexdigest()


def begin(database: Path, stored_password: str) -> str:
    """The cookie for someone who has just given this password."""
    cookie = _signer(cookie_key(database), stored_password).sign(token_urlsafe(24)).decode()
    now = int(time.time())

    def with_this_one(listed: dict[str, int]) -> dict[str, int]:
        current = {name: expires for name, expires in listed.items() if expires > now}
        return current | {_listed_as(cookie): now + int(LASTS.total_seconds())}

    change_settings(database, sign_ins=with_this_one)
    return cookie


def is_signed_in(database: Path, stored_password: str, cookie: str) -> bool:
    settings = read_settings(database)
    if settings.sign_ins.get(_listed_as(cookie), 0) <= time.time():
        return False
    return _signer(settings.cookie_key, stored_password).validate(cookie)


def end(database: Path, cookie: str) -> None:
    """Also for every copy of the cookie."""
    ended = _listed_as(cookie)
    if ended in read_settings(database).sign_ins:
        change_settings(database, sign_ins=lambda listed: {name: listed[name] for name in listed if name != ended})

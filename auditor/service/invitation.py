"""The league's invitation: a secret in a link, which a browser exchanges for a cookie."""

import hmac
from pathlib import Path
from secrets import token_urlsafe

from auditor.service.settings import ServiceSettings, change_settings, cookie_key

COOKIE = "floorcall_invitation"
SENDER_COOKIE = "floorcall_sender"  # random, so that a browser is shown what became of what it sent
PARAMETER = "invitation"  # any page's address may carry it


def new_secret() -> str:
    return token_urlsafe(16)


def replace_invitation(database: Path) -> None:
    """Ends the old link, and every cookie that was given for it."""
    cookie_key(database)
    change_settings(database, invitation=new_secret())


def cookie_for(settings: ServiceSettings, secret: str) -> str:
    return hmac.new(settings.cookie_key.encode(), f"invitation:{secret}".encode(), "sha256").hexdigest()


def is_invited(settings: ServiceSettings, cookie: str) -> bool:
    today = cookie_for(settings, settings.invitation)
    return bool(settings.invitation) and hmac.compare_digest(cookie.encode(), today.encode())

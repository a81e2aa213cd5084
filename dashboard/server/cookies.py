"""What all of our cookies have in common."""

from datetime import timedelta

from starlette.requests import HTTPConnection
from starlette.responses import Response


def set_cookie(response: Response, request: HTTPConnection, name: str, value: str, lasts: timedelta) -> None:
    """An empty value removes it."""
    response.set_cookie(
        name,
        value,
        max_age=int(lasts.total_seconds()) if value else 0,
        httponly=True,
        samesite="lax",  # sent when a link in the league's chat is followed, and with no other site's request
        secure=request.scope["scheme"] == "https",  # as the guard found it, so also behind a proxy
    )
    response.headers["Cache-Control"] = "no-store"

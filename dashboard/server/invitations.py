"""Exchanges the invitation in an address for a cookie, and keeps files from whoever is kept from the pages."""

from contextlib import suppress
from datetime import timedelta
from urllib.parse import quote

from starlette.requests import Request
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from auditor.errors import FloorcallError
from auditor.service import invitation
from auditor.service.settings import read_settings
from auditor.store.database import database_path
from dashboard.server.cookies import set_cookie
from dashboard.session import NEEDS_INVITATION, viewer_of

_LASTS = timedelta(days=365)


class Invitations:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        answer = None
        if scope["type"] == "http":
            request = Request(scope)
            answer = _refusal(request) or _welcome(request)
        await (answer or self._app)(scope, receive, send)


def _refusal(request: Request) -> Response | None:
    """Streamlit gives a download to anyone who has its address."""
    if not request.scope["path"].startswith("/media/"):
        return None
    with suppress(FloorcallError):
        if viewer_of(request).sees_money:
            return None
    return PlainTextResponse(f"{NEEDS_INVITATION}\n", 403)


def _welcome(request: Request) -> Response | None:
    """The invitation leaves the address bar, from which it could be passed on unawares. An old one is left for the
    page to explain, as is a damaged file of settings."""
    if request.method != "GET" or invitation.PARAMETER not in request.query_params:
        return None
    try:
        settings = read_settings(database_path())
    except FloorcallError:
        return None
    cookie = invitation.cookie_for(settings, request.query_params[invitation.PARAMETER])
    if not invitation.is_invited(settings, cookie):
        return None
    path = quote(request.scope["path"].lstrip("/"))  # two slashes would name another site
    rest = request.url.remove_query_params(invitation.PARAMETER).query
    response = RedirectResponse(f"/{path}?{rest}".removesuffix("?"), 303)
    set_cookie(response, request, invitation.COOKIE, cookie, _LASTS)
    sender = request.cookies.get(invitation.SENDER_COOKIE) or invitation.new_secret()
    set_cookie(response, request, invitation.SENDER_COOKIE, sender, _LASTS)
    return response

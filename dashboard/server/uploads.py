"""Who may upload, and how much. Streamlit takes the largest file from any open page, and holds it in memory."""

import time
from collections import deque

from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from auditor.errors import FloorcallError
from auditor.intake.inbox.sending import HOURLY_FROM_ALL, LARGEST_LOG_MB
from dashboard.session import viewer_of

_LARGEST_FROM_A_PLAYER = LARGEST_LOG_MB * 2**20 + 2**16  # bytes, with room for the form around the file
_HOURLY_FROM_PLAYERS = 2 * HOURLY_FROM_ALL  # a file may be chosen, and then not sent


class Uploads:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._latest: deque[float] = deque(maxlen=_HOURLY_FROM_PLAYERS)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        refusal = self._refusal(Request(scope)) if scope.get("method") == "PUT" else None
        await (refusal or self._app)(scope, receive, send)

    def _refusal(self, request: Request) -> Response | None:
        try:
            sender = viewer_of(request)
        except FloorcallError:
            return PlainTextResponse("The settings cannot be read.\n", 503)
        if sender.role == "organiser":
            return None
        if not sender.takes_part:
            return PlainTextResponse("Sending a file needs the league's invitation.\n", 403)
        size = request.headers.get("content-length", "")
        if "transfer-encoding" in request.headers or not size.isdecimal() or int(size) > _LARGEST_FROM_A_PLAYER:
            return PlainTextResponse(f"A log may have {LARGEST_LOG_MB} MB.\n", 413)
        now = time.monotonic()
        if len(self._latest) == self._latest.maxlen and now - self._latest[0] < 3600:
            return PlainTextResponse("Too many files were sent in the last hour.\n", 429)
        self._latest.append(now)
        return None

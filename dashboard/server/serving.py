"""Puts the pages, our routes and the background work together, and serves them until told to stop."""

import signal
import sys
from collections.abc import Sequence

import streamlit as st
import uvicorn
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from auditor.intake.automatic_backups import keep_backing_up
from auditor.intake.watching.watcher import watch
from auditor.paths import DASHBOARD
from auditor.store.database import database_path
from dashboard.server import background, signing_in
from dashboard.server.guard import Guard
from dashboard.server.invitations import Invitations
from dashboard.server.streamlit_options import pin_options
from dashboard.server.uploads import Uploads

_REQUEST_GRACE = 5  # seconds that a stop waits for a slow upload or download


async def _health(_: Request) -> Response:
    """It does not open the database, which a long import may rightly hold."""
    healthy = background.is_healthy()
    return PlainTextResponse(
        "ok\n" if healthy else "background work is failing\n", 200 if healthy else 503, {"Cache-Control": "no-store"}
    )


ROUTES = [
    Route("/health", _health),
    Route("/cookie", signing_in.collect_cookie, methods=["POST"]),
]
JOBS: list[background.Job] = [keep_backing_up, watch]


def build_app(names: Sequence[str]) -> st.App:
    middleware = [Middleware(Guard, names=names), Middleware(Invitations), Middleware(Uploads)]  # the guard comes first
    return st.App(DASHBOARD / "app.py", routes=ROUTES, middleware=middleware)


def serve(address: str, port: int, names: Sequence[str]) -> None:
    pin_options(address, port)
    # Whoever has the database waits this long for each busy page after every query, while all the rest wait for it.
    sys.setswitchinterval(0.001)
    config = uvicorn.Config(
        build_app(names),
        host=address,
        port=port,
        workers=1,
        log_level="warning",
        proxy_headers=False,
        ws_per_message_deflate=False,
        ws_ping_interval=30,
        ws_ping_timeout=30,
        timeout_graceful_shutdown=_REQUEST_GRACE,
    )
    server = uvicorn.Server(config)
    # Uvicorn passes the signal on once it has stopped, which by default would cut short the write in hand.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, server.handle_exit)
    with background.running(JOBS, database_path()):
        server.run()

"""Gets the organiser's cookie from the page that took the password into the browser, and back on each visit.

A page talks over a WebSocket, which cannot set a cookie. So it hands the browser a ticket, good for one request, and
the answer to that request sets it. No script ever sees the cookie itself.
"""

import hashlib
import time
from secrets import token_urlsafe
from typing import NamedTuple

import streamlit as st
from starlette.requests import Request
from starlette.responses import Response

from auditor.service import sign_ins
from auditor.store.database import database_path
from dashboard.server.cookies import set_cookie

_TICKET_LASTS = 60  # seconds


class _Waiting(NamedTuple):
    cookie: str
    until: float


_tickets: dict[str, _Waiting] = {}


def cookie_name() -> str:
    """Browsers share cookies between ports, so two leagues on one computer need different names."""
    return f"floorcall_organiser_{hashlib.sha256(bytes(database_path())).hexdigest()[:8]}"


def cookie_of_this_tab() -> str:
    """Its connection has the cookies of the moment when it opened, so one given since comes first."""
    kept: str = st.session_state.to_dict().get("cookie", "")  # `to_dict` gives way to no rerun
    return kept or str(st.context.cookies.get(cookie_name(), ""))


def sign_in(stored_password: str) -> None:
    _give(sign_ins.begin(database_path(), stored_password))


def sign_out() -> None:
    sign_ins.end(database_path(), cookie_of_this_tab())
    _give("")


def _give(cookie: str) -> None:
    now = time.monotonic()
    for ticket, waiting in list(_tickets.items()):
        if waiting.until < now:
            _tickets.pop(ticket, None)
    ticket = token_urlsafe(32)
    _tickets[ticket] = _Waiting(cookie, now + _TICKET_LASTS)
    st.session_state.update(cookie=cookie, ticket=ticket)


def keep_cookie() -> None:
    """For every run of a page, since any one may be cut short before the browser has seen the ticket."""
    st.session_state["cookie"] = cookie_of_this_tab()  # a click may wait its turn until its connection has closed
    ticket = st.session_state.get("ticket")
    request = f'fetch("./cookie", {{method: "POST", headers: {{Ticket: "{ticket}"}}, keepalive: true}})'
    # Drawn even when empty, so that nothing after it changes its place.
    st.html(f"<script data-navigation>{request if ticket in _tickets else ''};</script>", unsafe_allow_javascript=True)


def collect_cookie(request: Request) -> Response:
    response = Response(status_code=204)
    waiting = _tickets.pop(request.headers.get("ticket", ""), None)
    if waiting and time.monotonic() <= waiting.until:
        # A browser has one sign-in, or signing out would leave another tab's standing.
        sign_ins.end(database_path(), request.cookies.get(cookie_name(), ""))
        set_cookie(response, request, cookie_name(), waiting.cookie, sign_ins.LASTS)
    return response

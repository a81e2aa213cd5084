"""Refuses an unknown host name and a page from another site, before Streamlit sees the request.

Streamlit's own check ignores the port, and asks an outside service for this computer's address before it refuses.
"""

from collections.abc import Sequence
from fnmatch import fnmatchcase
from typing import NamedTuple
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from auditor.errors import FloorcallError
from auditor.password import password_path
from auditor.service.settings import read_settings
from auditor.store.database import database_path

LOOPBACK = ("127.0.0.1", "localhost", "::1")
_USUAL_PORTS = {"http": 80, "https": 443}
_UNKNOWN_HOST = (
    "floorcall does not know this address. The organiser can make it the public address in Settings, "
    "or start the dashboard with --allow-host.\n"
)
_FOREIGN_ORIGIN = "floorcall does not answer pages of other sites.\n"
_NO_PASSWORD = "floorcall is not served through a proxy or tunnel until `floorcall password` has been run.\n"
_PROXY_HEADERS = ("forwarded", "x-forwarded-for", "x-forwarded-host", "x-forwarded-proto", "x-real-ip")
_ANSWER_HEADERS = {"X-Frame-Options": "SAMEORIGIN", "Referrer-Policy": "same-origin"}


class Site(NamedTuple):
    """The parts of a `Host` or `Origin` header, or of an address that the organiser gave. Nonsense has no name."""

    scheme: str = ""
    name: str = ""
    port: int | None = None

    @classmethod
    def of(cls, text: str) -> "Site":
        if text.count(":") > 1 and "[" not in text and "/" not in text:  # a bare IPv6 address
            text = f"[{text}]"
        try:
            parts = urlsplit(text if "://" in text else f"//{text}")
            return cls(parts.scheme, (parts.hostname or "").rstrip("."), parts.port or _USUAL_PORTS.get(parts.scheme))
        except ValueError:
            return cls()


def is_known_host(host: Site, known: Sequence[Site], arrived_at: str) -> bool:
    """Any other name may be a stranger's, pointed at this computer to make their page look like ours."""
    names = (*LOOPBACK, arrived_at, *(site.name for site in known))
    return bool(host.name) and any(fnmatchcase(host.name, name) for name in names)


def is_own_origin(origin: Site, host: Site, known: Sequence[Site]) -> bool:
    """Whether the page that asks is one of ours. A proxy may have dropped the host's port, or replaced the host."""
    if origin.scheme not in _USUAL_PORTS or not origin.name:
        return False
    if (origin.name, origin.port) == (host.name, host.port or _USUAL_PORTS[origin.scheme]):
        return True
    named = [site for site in known if site.name == origin.name]
    if with_port := [site for site in named if site.port]:
        return any(site.port == origin.port and site.scheme in ("", origin.scheme) for site in with_port)
    if origin.name == host.name:
        return bool(named) and host.port is None
    return bool(named) and origin.name not in LOOPBACK


def _public_address() -> Site:
    try:
        return Site.of(read_settings(database_path()).public_address or "")
    except FloorcallError:  # the page says what is wrong with the file
        return Site()


class Guard:
    def __init__(self, app: ASGIApp, names: Sequence[str]) -> None:
        self._app = app
        self._named = [Site.of(name) for name in names]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_ANSWER_HEADERS)
            await send(message)

        if scope["type"] == "lifespan" or not (refusal := self._admit(scope)):
            await self._app(scope, receive, send_with_headers)
        elif scope["type"] == "websocket":
            await WebSocketClose()(scope, receive, send)
        else:
            await PlainTextResponse(refusal, 403)(scope, receive, send)

    def _admit(self, scope: Scope) -> str | None:
        """Says why not, or gives the request the host and scheme that the browser used, whatever a proxy did."""
        headers = MutableHeaders(scope=scope)
        public = _public_address()
        known = [*self._named, public]
        host = Site.of(headers.get("host", ""))
        if not is_known_host(host, known, arrived_at=(scope.get("server") or [""])[0]):
            return _UNKNOWN_HOST
        if any(name in headers for name in _PROXY_HEADERS) and not password_path(database_path()).exists():
            return _NO_PASSWORD  # it arrives as loopback, and would pass for the organiser
        if "origin" in headers:
            origin = Site.of(headers["origin"])
            if not is_own_origin(origin, host, known):
                return _FOREIGN_ORIGIN
            headers["host"] = urlsplit(headers["origin"]).netloc  # so Streamlit's check passes at its first step
            scheme = origin.scheme
        else:
            scheme = headers.get("x-forwarded-proto") or (public.scheme if host.name == public.name else "")
        if scheme == "https":
            scope["scheme"] = "wss" if scope["type"] == "websocket" else "https"
        return None

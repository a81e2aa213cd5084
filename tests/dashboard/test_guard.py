"""Which hosts and origins reach Streamlit. Nothing here opens a socket."""

import asyncio

import pytest
from starlette.requests import Request
from starlette.responses import Response
from streamlit import net_util
from streamlit.web.server.starlette.starlette_websocket import _is_origin_allowed

from auditor.password import password_path
from auditor.service import sign_ins
from auditor.service.settings import change_settings
from auditor.store.database import database_path
from dashboard.server.cookies import set_cookie
from dashboard.server.guard import Guard

LOCAL, NAME = "127.0.0.1:8501", "league.invalid"


@pytest.fixture(autouse=True)
def look_ups(monkeypatch):
    made = []
    for name in ("get_external_ip", "get_internal_ip"):
        monkeypatch.setattr(net_util, name, lambda name=name: made.append(name))
    return made


def ask(names=(), **headers):
    """The status and headers of the answer. Behind the guard are Streamlit's own check, and a route with a cookie."""

    async def behind(scope, receive, send):
        request = Request(scope)
        response = Response(None, 200 if _is_origin_allowed(*map(request.headers.get, ("origin", "host"))) else 500)
        set_cookie(response, request, "name", "value", sign_ins.LASTS)
        await response(scope, receive, send)

    async def send(message):
        sent.append(message)

    sent = []
    raw = [(name.replace("_", "-").encode(), value.encode()) for name, value in headers.items() if value is not None]
    scope = {"type": "http", "scheme": "http", "path": "/", "headers": raw, "server": ("192.0.2.7", 8501)}
    asyncio.run(Guard(behind, names)(scope, None, send))
    return sent[0]["status"], {name.decode(): value.decode() for name, value in sent[0]["headers"]}


@pytest.mark.parametrize(
    ("names", "host", "origin", "status"),
    [
        ([], LOCAL, None, 200),
        ([], LOCAL, f"http://{LOCAL}", 200),
        ([], "[::1]:8501", "http://[::1]:8501", 200),
        ([], "192.0.2.7:8501", "http://192.0.2.7:8501", 200),
        ([], None, None, 403),
        ([], "[", None, 403),
        ([], f"{NAME}:8501", f"http://{NAME}:8501", 403),
        ([], LOCAL, "http://127.0.0.1:9999", 403),
        ([], LOCAL, "http://localhost:8501", 403),
        ([], "localhost", "http://localhost:9999", 403),
        ([], LOCAL, "https://stranger.invalid", 403),
        ([], LOCAL, "null", 403),
        ([], LOCAL, "http://127.0.0.1:port", 403),
        (["League.Invalid"], NAME, f"https://{NAME}", 200),
        ([NAME], NAME, f"https://{NAME}:8443", 200),  # the proxy drops the port
        ([NAME], LOCAL, f"https://{NAME}:8443", 200),  # or rewrites the host
        ([NAME], f"{NAME}:8501", f"http://{NAME}:9999", 403),
        ([NAME], NAME, f"https://{NAME}.stranger.invalid", 403),
        ([f"{NAME}:8443"], LOCAL, f"https://{NAME}:8443", 200),
        ([f"{NAME}:8443"], LOCAL, f"https://{NAME}:9999", 403),
        (["localhost"], LOCAL, "http://localhost:9999", 403),
        (["2001:db8::1"], "[2001:db8::1]:8501", "http://[2001:db8::1]:8501", 200),
        (["*.tunnel.invalid"], "ours.tunnel.invalid", "https://ours.tunnel.invalid", 200),
        (["*.tunnel.invalid"], "ours.tunnel.invalid", "https://theirs.tunnel.invalid", 403),
    ],
)
def test_only_our_own_pages_get_through_and_nothing_is_looked_up(names, host, origin, status, look_ups):
    assert ask(names, host=host, origin=origin)[0] == status
    assert look_ups == []


def test_without_the_guard_streamlit_would_look_up_this_computers_address(look_ups):
    assert not _is_origin_allowed("https://stranger.invalid", LOCAL)
    assert "get_external_ip" in look_ups


@pytest.mark.parametrize("host", [f"{NAME}:8443", NAME, LOCAL])
def test_the_public_address_is_allowed_and_no_other_port_of_it(host):
    change_settings(database_path(), public_address=f"https://{NAME}:8443")
    assert ask([NAME], host=host, origin=f"https://{NAME}:9999")[0] == 403
    assert ask(host=host, origin=f"https://{NAME}:8443")[0] == 200


def test_a_proxy_needs_a_password_and_its_https_makes_a_cookie_secure():
    change_settings(database_path(), public_address=f"https://{NAME}")
    assert ask(host=LOCAL, x_forwarded_for="192.0.2.9")[0] == 403
    password_path(database_path()).touch()
    for headers in ({"x_forwarded_proto": "https"}, {"origin": f"https://{NAME}"}, {"host": NAME}):
        assert "Secure" in ask(**{"host": LOCAL} | headers)[1]["set-cookie"]
    plain = ask(host=LOCAL)[1]
    assert "Secure" not in plain["set-cookie"]
    assert plain["x-frame-options"] == "SAMEORIGIN"

"""Which hosts, origins and uploads reach Streamlit. Nothing here opens a socket."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest
from starlette.requests import Request
from starlette.responses import Response
from streamlit import net_util
from streamlit.web.server.starlette.starlette_websocket import _is_origin_allowed

from auditor.password import password_path
from auditor.service import invitation, sign_ins
from auditor.service.settings import change_settings
from auditor.store.database import database_path
from dashboard.server.cookies import set_cookie
from dashboard.server.guard import Guard
from dashboard.server.uploads import Uploads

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

    return answer_of(Guard(behind, names), "GET", **headers)


def answer_of(app, method, **headers):
    async def send(message):
        sent.append(message)

    sent = []
    raw = [(name.replace("_", "-").encode(), value.encode()) for name, value in headers.items() if value is not None]
    scope = {"type": "http", "method": method, "scheme": "http", "path": "/", "headers": raw}
    with ThreadPoolExecutor() as aside:  # an earlier test's browser may hold this thread's event loop
        aside.submit(asyncio.run, app(scope | {"server": ("192.0.2.7", 8501)}, None, send)).result()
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


def test_only_the_organiser_uploads_freely_and_a_visitor_not_at_all():
    uploads = Uploads(Response())

    def upload(megabytes, cookie=None):
        return answer_of(uploads, "PUT", cookie=cookie, content_length=megabytes and str(megabytes * 2**20))[0]

    assert upload(256) == 200
    password_path(database_path()).parent.mkdir(exist_ok=True)
    password_path(database_path()).write_text("stored")
    invitation.replace_invitation(database_path())
    settings = change_settings(database_path(), players_take_part=True)
    player = f"{invitation.COOKIE}={invitation.cookie_for(settings, settings.invitation)}"
    assert [upload(1), upload(6, player), upload(None, player)] == [403, 413, 413]
    assert [upload(5, player) for _ in range(61)] == [200] * 60 + [429]

"""The running server: signing in and out, what it refuses, and how it stops."""

import http.client
import os
import signal
import socket
import subprocess
import sys
import threading
import time
from contextlib import closing, contextmanager
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect
from support.browser import press, settle, until
from support.clicking import outcome

from auditor.league.league_file import league_path
from auditor.password import set_password
from dashboard.server import background

PASSWORD = "correct horse"
HANDSHAKE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "AAAAAAAAAAAAAAAAAAAAAA==",
}
LOOSE_CONFIG = """
[server]
enableCORS = false
enableXsrfProtection = false
enableAgentApi = true
maxUploadSize = 1
baseUrlPath = "elsewhere"
"""
# The real server, in which a look-up only leaves a mark, and a write is held up until the server has stopped listening.
WITH_MOCKS = """
import pathlib, sys, threading
from streamlit import net_util
net_util.get_external_ip = net_util.get_internal_ip = lambda: pathlib.Path("looked-up").touch()
from dashboard.server import serving
from dashboard.writing import clicks

stopped, carry_out = threading.Event(), clicks.carry_out
def held_up(act):
    pathlib.Path("writing").touch()
    stopped.wait()
    return carry_out(act)
clicks.carry_out = held_up
serving.JOBS.append(lambda database, stop: (stop.wait(), stopped.set()))
serving.serve("127.0.0.1", int(sys.argv[1]), [])
"""


def ask(address, path, method="GET", **headers):
    with closing(http.client.HTTPConnection(urlsplit(address).netloc, timeout=60)) as connection:
        connection.request(method, path, headers=headers)
        return connection.getresponse()


@contextmanager
def server_with_mocks(folder):
    """Started where a file and the environment both try to loosen Streamlit's guards."""
    (folder / ".streamlit").mkdir()
    (folder / ".streamlit" / "config.toml").write_text(LOOSE_CONFIG)
    loose = {"STREAMLIT_SERVER_ENABLE_CORS": "false", "STREAMLIT_SERVER_BASE_URL_PATH": "elsewhere"}
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    server = subprocess.Popen([sys.executable, "-c", WITH_MOCKS, str(port)], cwd=folder, env=os.environ | loose)
    try:
        while server.poll() is None:
            with socket.socket() as knock:
                if knock.connect_ex(("127.0.0.1", port)) == 0:
                    break
            time.sleep(0.1)
        yield server, f"http://127.0.0.1:{port}"
    finally:
        server.kill()
        server.wait()


def with_a_password(database):
    league_path(database).write_text('name = "Thursdays"\n')
    set_password(database, PASSWORD)


def cookies(page):
    return [cookie for cookie in page.context.cookies() if "organiser" in cookie["name"]]


def sign_in(page):
    page.get_by_role("textbox", name="The organiser's password").fill(PASSWORD)
    press(page, "Sign in")
    expect(page.locator("h1")).to_have_text("Settings")
    until(page, lambda: cookies(page))
    settle(page)


def rename_the_league(page):
    page.get_by_role("textbox", name="The league's name").fill("Renamed")
    press(page, "Save the league")


def assert_cannot_write(app, page):
    rename_the_league(page)
    expect(page.locator("h1")).to_have_text("Sign in")
    settle(page)
    assert "Renamed" not in league_path(app.database).read_text()


def test_signing_out_or_a_new_password_ends_a_sign_in_in_open_pages_and_copied_cookies(app):
    app.load(with_a_password)
    first = app.open("settings")
    sign_in(first)
    [copied] = cookies(first)
    assert (copied["httpOnly"], copied["sameSite"], copied["secure"]) == (True, "Lax", False)
    assert copied["expires"] > time.time()

    second = app.open("settings", tab="sharing")
    press(second, "Sign out")
    until(second, lambda: not cookies(second))
    assert_cannot_write(app, first)
    first.context.add_cookies([copied])
    first.reload()
    expect(first.locator("h1")).to_have_text("Sign in")

    first.context.clear_cookies()
    sign_in(first)
    before = cookies(first)
    second.goto(f"{app.address}/settings?tab=sharing")
    for field in ("New password", "Again"):
        second.get_by_role("textbox", name=field).fill("another horse")
    press(second, "Set the password")
    press(second, "Replace it")
    expect(outcome(second)).to_contain_text("The password is set.")
    until(second, lambda: cookies(second) != before)
    assert_cannot_write(app, first)
    first.reload()  # it takes up the cookie that the other tab was given
    expect(first.locator("h1")).to_have_text("Settings")


def test_guards_hold_against_streamlits_settings_and_a_stop_keeps_the_write_and_the_sign_in(app, tmp_path):
    app.load(with_a_password)
    with server_with_mocks(tmp_path) as (server, address):
        page = app.new_page()
        page.goto(f"{address}/settings")
        settle(page)
        sign_in(page)
        cookie = "{name}={value}".format(**cookies(page)[0])
        assert ask(address, "/health").status == 200
        assert ask(address, "/_stcore/stream", Origin=address, **HANDSHAKE).status == 101
        for stranger in ({"Origin": app.address}, {"Origin": "https://stranger.invalid"}, {"Host": "stranger.invalid"}):
            assert ask(address, "/_stcore/stream", Cookie=cookie, **HANDSHAKE, **stranger).status == 403
            assert ask(address, "/cookie", "POST", Cookie=cookie, **stranger).status == 403
        assert not (tmp_path / "looked-up").exists()
        assert ask(address, "/_stcore/health").getheader("Access-Control-Allow-Origin") is None
        assert ask(address, "/_stcore/upload_file/a/b", "PUT", Cookie=cookie).status == 403  # it has no XSRF token
        assert ask(address, "/cookie", "POST", Ticket="guessed").getheader("Set-Cookie") is None

        rename_the_league(page)
        until(page, (tmp_path / "writing").exists)
        server.terminate()
        assert server.wait(60) == 0
    assert "Renamed" in league_path(app.database).read_text()
    page.goto(f"{app.address}/importing")  # served by another process, as after a restart
    expect(page.get_by_test_id("stFileUploader")).to_contain_text("256MB")


@pytest.mark.skipif(sys.platform == "win32", reason="a test cannot send Ctrl-C there")
def test_ctrl_c_stops_it_quietly(tmp_path, capfd):
    with server_with_mocks(tmp_path) as (server, _):
        server.send_signal(signal.SIGINT)
        assert server.wait(60) == 0
    assert capfd.readouterr().err == ""


def test_a_job_that_fails_is_unhealthy_until_it_is_tried_again(tmp_path, monkeypatch):
    attempts, health, recovered = [], [], threading.Event()

    def job(database, stop):
        attempts.append(database)
        if len(attempts) == 1:
            monkeypatch.setattr(stop, "wait", lambda seconds: health.append(background.is_healthy()))
            raise OSError("the disk is full")
        recovered.set()

    with background.running([job], tmp_path):
        assert recovered.wait(60)
    assert (health, background.is_healthy()) == ([False], True)

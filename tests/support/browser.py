"""The real dashboard in a real browser, both on this computer."""

import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
needs_browser = pytest.mark.skipif(CHROMIUM is None, reason="Chromium is not installed")
expect.set_options(timeout=30_000)


@contextmanager
def dashboard(database):
    """Yields its address."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    floorcall = Path(sys.executable).with_name("floorcall")
    server = subprocess.Popen([floorcall, "dashboard", "--db", database, "--port", str(port)])
    try:
        for _ in range(600):
            with socket.socket() as knock:
                if knock.connect_ex(("127.0.0.1", port)) == 0:
                    break
            assert server.poll() is None, "the dashboard stopped"
            time.sleep(0.1)
        yield f"http://127.0.0.1:{port}"
    finally:
        server.terminate()
        server.wait()


@contextmanager
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-gpu", "--disable-quic"])


def settle(page):
    """Waits until the page has been drawn in full."""
    page.get_by_test_id("stMain").locator("h1, h2, h3").first.wait_for(timeout=60_000)
    page.locator('[data-test-script-state="notRunning"]').wait_for(timeout=60_000)
    expect(page.locator('[data-testid="stSkeleton"], [data-stale="true"]').filter(visible=True)).to_have_count(0)
    expect(page.get_by_test_id("stException")).to_have_count(0)


def visit(page, title):
    """By the menu, which keeps the organiser signed in."""
    page.evaluate("document.querySelector('h1').dataset.left = document.querySelector('h1').textContent")
    page.get_by_test_id("stTopNavLink").get_by_text(title, exact=True).click()
    page.wait_for_function("(h => h && h.dataset.left !== h.textContent)(document.querySelector('h1'))")
    settle(page)


def press(page, label):
    page.get_by_role("button", name=label, exact=True).first.click()


def until(page, condition):
    for _ in range(600):
        if condition():
            return
        page.wait_for_timeout(100)
    pytest.fail("it never happened")

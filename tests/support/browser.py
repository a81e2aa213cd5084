"""The real dashboard in a real browser, both on this computer."""

import re
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from auditor.checks.findings import catalogue
from auditor.intake.demo import load_demo

_BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")  # the lightest first
CHROMIUM = next(filter(None, map(shutil.which, _BROWSERS)), None)
needs_browser = pytest.mark.skipif(CHROMIUM is None, reason="Chromium is not installed")
expect.set_options(timeout=30_000)
DESKTOP, PHONE = {"width": 1280, "height": 900}, {"width": 390, "height": 844}
_INTERNAL = re.compile(
    r"floorcall (audit|declare|post|password|rules|league|merge|split|ruling|dispute|paid|site|remove|demo|backup)\b"
    r"|(?<!\S)--[a-z]+|\bTOML\b|\.toml\b|\.duckdb\b|\b(pokernow|pokerstars|live):\S|\bTraceback\b|\bnan\b|`"
)
# No page lives long enough to repay optimising its scripts in full, or collecting their garbage often.
_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--js-flags=--no-opt --no-flush-bytecode --min-semi-space-size=64 --single-threaded-gc",
]
_running = []


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_for_port(port, server):
    for _ in range(600):
        with socket.socket() as knock:
            if knock.connect_ex(("127.0.0.1", port)) == 0:
                return
        assert server.poll() is None, "the server stopped"
        time.sleep(0.1)


@contextmanager
def dashboard(database, *options):
    """Yields its address."""
    port = free_port()
    floorcall = Path(sys.executable).with_name("floorcall")
    server = subprocess.Popen([floorcall, "dashboard", "--db", database, "--port", str(port), *options])
    try:
        wait_for_port(port, server)
        yield f"http://127.0.0.1:{port}"
    finally:
        server.terminate()
        server.wait()


@contextmanager
def browser():
    """Playwright runs once in a thread, so a browser that is already open is shared."""
    if _running:
        before = _running[0].contexts
        yield _running[0]
        for context in set(_running[0].contexts) - set(before):
            context.close()
        return
    with sync_playwright() as playwright:
        _running.append(playwright.chromium.launch(executable_path=CHROMIUM, args=_FLAGS))
        try:
            yield _running[0]
        finally:
            _running.clear()


def new_device(chromium, **options):
    """A browser context with cookies of its own, in whose pages the functions below work."""
    context = chromium.new_context(reduced_motion="reduce", **options)
    context.add_init_script(path=Path(__file__).with_name("device.js"))
    return context


def demo(database):
    """For `app.load`."""
    load_demo(database)


def settle(page):
    """Waits until the page has been drawn in full."""
    page.get_by_test_id("stMain").locator("h1, h2, h3").first.wait_for(timeout=60_000)
    page.locator('[data-test-script-state="notRunning"]').wait_for(timeout=60_000)
    expect(page.locator('[data-testid="stSkeleton"], [data-stale="true"]').filter(visible=True)).to_have_count(0)
    expect(page.get_by_test_id("stException")).to_have_count(0)


@contextmanager
def redrawn(page):
    """Waits for the run of the page that the block starts, however short it is."""
    sent = page.evaluate("device.sent")
    yield
    page.evaluate("sent => device.answered(sent)", sent)
    settle(page)


def visit(page, title):
    """By the menu, which keeps the organiser signed in."""
    on_a_phone = page.viewport_size["width"] < 768
    if on_a_phone:
        page.get_by_test_id("stExpandSidebarButton").click()
    with redrawn(page):
        page.get_by_test_id("stSidebarNavLink" if on_a_phone else "stTopNavLink").get_by_text(title, exact=True).click()


def follow(page, address):
    """Goes to an address such as "money?season=2025" as a link does, with no reload."""
    with redrawn(page):
        page.evaluate(
            "to => { history.pushState({}, '', to); dispatchEvent(new PopStateEvent('popstate')) }", f"./{address}"
        )


def layout_faults(page):
    """Sideways scrolling, words broken across lines and buttons cut short, measured from the boxes on the page."""
    return page.evaluate(Path(__file__).with_name("layout_faults.js").read_text("utf-8"))


def internal_words(text):
    return [found.group() for found in _INTERNAL.finditer(text)] + [code for code in catalogue() if code in text]


def assert_reads_well(page):
    faults = layout_faults(page) + internal_words(page.locator("body").inner_text().replace("\u2060", ""))
    assert not faults, f"{page.url}: {faults}"


def press(page, label):
    page.evaluate("window.device?.pause()")
    page.get_by_role("button", name=label, exact=True).first.click()


def until(page, condition):
    for _ in range(600):
        if condition():
            return
        page.wait_for_timeout(100)
    pytest.fail("it never happened")

"""The dashboard as a visitor meets it once a password is set."""

import re
from datetime import timedelta
from urllib.parse import quote

import pytest
from playwright.sync_api import expect
from streamlit.testing.v1 import AppTest
from support.browser import follow, press, settle, until, visit
from support.cli import floorcall, log_of, write
from support.hands import START, deal

from auditor.league.opening import open_league
from auditor.password import Gate, set_password
from auditor.store.database import database_path

PASSWORD = "correct horse"
NAMES = ("**b** <i>x</i>", ":smile: $x$ :red[r]", "[a](/link) ![i](/picture.png)")
NEVER_SHOWN = re.compile(rb"(?<![A-Za-z0-9])[QJ](h(?![A-Za-z0-9])|\xe2\x99\xa5|\\u2665)")
PAGES = ("Money", "League", "Players", "Replayer", "Disputes", "Fair play", "Night")


def _log():
    """The first player folds the queen and jack of hearts, and in the second hand is dealt that queen twice."""
    stacks, hands = dict.fromkeys(NAMES, 5000), []
    for number, cards in ((1, "Qh Jh"), (2, "Qh Qh")):
        button, small, big = (NAMES[(number + offset) % 3] for offset in (0, 1, 2))
        hand = deal(stacks, button=button, number=number, time=START + timedelta(minutes=number))
        hands.append(hand.dealt(NAMES[0], cards).raise_to(button, 150).fold(small, big).win(button))
        stacks = hand.stacks
    return log_of(hands)


def _shared(database):
    write(
        "league.league.toml",
        f'name = "{NAMES[1]}"\n[[seasons]]\nname = "{NAMES[0]}"\n'
        "starts = 2000-01-01\nends = 2099-01-01\npoints = [3, 2, 1]\n",
    )
    floorcall("audit", write("night.txt", _log()))
    set_password(database, PASSWORD)


@pytest.fixture
def site(app):
    return app.load(_shared)


@pytest.fixture
def page(site):
    """It records what it asks for, and what the server sends it."""
    page = site.new_page()
    page.asked, page.received = [], []
    page.on("request", lambda request: page.asked.append(request.url))
    page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: page.received.append(frame)))
    return page


def sign_in(page, password):
    settle(page)
    page.get_by_role("textbox", name="The organiser's password").fill(password)
    press(page, "Sign in")


def test_a_visitor_reads_every_page_as_text_with_no_private_card_and_no_form(site, page):
    def check():
        settle(page)
        main = page.get_by_test_id("stMain")
        expect(
            main.locator("a[href$='/link'], img[src*=picture], .katex, i:text-is('x'), strong:text-is('b')")
        ).to_have_count(0)
        assert "😄" not in main.inner_text()
        expect(main.get_by_role("button", name=re.compile("^(Save|Post|Record|Mark as|Accept|Remove)"))).to_have_count(
            0
        )
        return main.inner_text().replace("\u2060", "")

    page.goto(site.address)
    shown = check()
    assert all(name in shown for name in NAMES)
    assert "??" in shown  # the finding quotes the line that dealt the cards
    follow(page, "?step=share")
    check()
    with page.expect_download() as report:
        press(page, "Download the full report")
    assert not NEVER_SHOWN.search(report.value.path().read_bytes())
    for title in PAGES:
        visit(page, title)
        check()
    player = quote(f"pokerstars:{NAMES[0]}")
    with open_league() as league:
        hands = league.database.column("SELECT hand FROM hands")
    for tab in ("nights", "highlights"):
        follow(page, f"league?tab={tab}")
        check()
    for path in (*(f"hand?hand={quote(hand)}" for hand in hands), f"players?player={player}"):
        follow(page, path)
        expect(page.get_by_text("<i>x</i>").first).to_be_attached()
        check()
    assert [found for frame in page.received if (found := NEVER_SHOWN.search(frame))] == []
    assert [url for url in page.asked if not url.startswith((site.address, "data:", "blob:")) or "picture" in url] == []


def test_the_organisers_pages_and_the_private_cards_need_the_password(site, page):
    page.goto(f"{site.address}/importing")
    settle(page)
    expect(page.locator("h1")).to_have_text("Sign in")
    follow(page, "settings")
    expect(page.locator("h1")).to_have_text("Sign in")
    expect(page.get_by_test_id("stTopNavLink").get_by_text(re.compile("Import|Settings"))).to_have_count(0)
    sign_in(page, PASSWORD)
    expect(page.locator("h1")).to_have_text("Settings")
    settle(page)
    follow(page, "?step=verdict")
    page.get_by_role("link", name="Replay hand").first.click()
    until(page, lambda: any(NEVER_SHOWN.search(frame) for frame in page.received))
    settle(page)

    set_password(site.database, PASSWORD)  # a new salt, which ends every sign-in
    page.get_by_test_id("stTopNavLink").get_by_text("Settings").click()
    expect(page.locator("h1")).to_have_text("Sign in")


def _sign_in_page():
    import streamlit as st

    from auditor.errors import FloorcallError
    from dashboard.screens.sign_in import show

    try:
        show()
    except FloorcallError as error:
        st.error(error.message)


def test_after_five_wrong_passwords_even_the_right_one_must_wait(here, monkeypatch):
    """With a gate of its own, since on the shared server it would shut the door for other tests."""
    monkeypatch.setattr("dashboard.screens.sign_in._GATE", Gate())
    set_password(database_path(), PASSWORD)
    page = AppTest.from_function(_sign_in_page, default_timeout=60).run()
    for password in (*["wrong"] * 5, PASSWORD):
        page.text_input[0].set_value(password)
        page.button[0].click().run()
    assert "Too many wrong passwords" in page.error[0].value

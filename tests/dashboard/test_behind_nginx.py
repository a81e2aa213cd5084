"""A league on a small server: the dashboard behind the shipped nginx configuration, with TLS."""

import os
import re
from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect
from support.browser import DESKTOP, PHONE, assert_reads_well, dashboard, follow, new_device, press, settle, until
from support.cli import as_json, floorcall, log_of, night, write
from support.clicking import button, click_twice, outcome
from support.proxy import NAME, NGINX, nginx

from auditor.intake.automatic_backups import automatic_backups
from auditor.intake.inbox.items import read_inbox
from auditor.league.opening import open_league
from auditor.password import set_password
from auditor.service.invitation import replace_invitation
from auditor.service.settings import read_settings

pytestmark = pytest.mark.skipif(NGINX is None and not os.environ.get("CI"), reason="nginx is not installed")

PASSWORD = "correct horse"
HANDS = night(6, small_raise_in=2)
OBJECTION = "That raise was <b>too</b> **small** [here](x) :red[and there]"
SENDER, FILE = "<i>Cy</i>", "<u>*mine*.txt"


@pytest.fixture
def database(here, monkeypatch):
    """The organiser's log lacks the fourth hand."""
    database = here / "league.duckdb"
    monkeypatch.setenv("FLOORCALL_DB", str(database))
    floorcall("audit", write("ana.txt", log_of(HANDS[:3] + HANDS[4:])))
    set_password(database, PASSWORD)
    return database


@pytest.fixture
def device(chromium):
    def page_of(**options):
        contexts.append(new_device(chromium, ignore_https_errors=True, **options))
        return contexts[-1].new_page()

    contexts = []
    yield page_of
    for context in contexts:
        context.close()


def fill(page, label, text):
    page.get_by_role("textbox", name=label, exact=True).filter(visible=True).fill(text)


def do(page, label, said):
    click_twice(button(page, label).first)
    expect(outcome(page)).to_contain_text(said)
    settle(page)


def sign_in_and_reload(page, address):
    page.goto(f"{address}/settings?tab=sharing")
    settle(page)
    fill(page, "The organiser's password", PASSWORD)
    press(page, "Sign in")
    until(page, lambda: any("organiser" in cookie["name"] for cookie in page.context.cookies()))
    (cookie,) = [cookie for cookie in page.context.cookies() if "organiser" in cookie["name"]]
    assert (cookie["secure"], cookie["httpOnly"]) == (True, True)
    page.reload()
    settle(page)
    expect(page.locator("h1")).to_have_text("Settings")


def invite_to_a_step(page, address):
    """Returns the link."""
    fill(page, "Public address", address)
    page.get_by_text("Players with the invitation link can dispute hands and send logs").click()
    do(page, "Save", "aved")
    follow(page, "hand?hand=ps-2&step=2")
    return page.get_by_role("link", name="Link to this step").get_attribute("href")


def dispute_and_send_a_log(phone, link):
    phone.goto(link)
    settle(phone)
    expect(phone).not_to_have_url(re.compile("invitation"))
    assert_reads_well(phone)
    phone.get_by_role("button", name="Next step").click()
    press(phone, "Dispute this step")
    expect(phone.get_by_role("dialog")).to_contain_text("Ana raises to 150")
    fill(phone, "Your name", SENDER)
    fill(phone, "What went wrong", OBJECTION)
    do(phone, "Send the dispute", "Sent.")
    expect(phone.get_by_text("Waiting for the organiser.")).to_have_count(1)

    phone.goto(urljoin(link, "/?step=verdict"))  # a new session, which is known by its cookie
    expect(phone.get_by_text(re.compile("The log of .*Cy.* should fill that."))).to_be_visible()
    phone.get_by_role("link", name="Send in your log").click()
    expect(phone.locator("h1")).to_have_text("Send in")
    settle(phone)
    expect(phone.get_by_label("Your name")).to_have_value(SENDER)
    # Larger than nginx would let through by default.
    log = (log_of(HANDS) + "\n" * 2**20).encode()
    with phone.expect_response(re.compile("upload_file")) as upload:
        phone.locator("input[type=file]").set_input_files({"name": FILE, "mimeType": "text/plain", "buffer": log})
    assert upload.value.ok
    do(phone, "Send the log", "It counts once the organiser accepts it.")
    expect(phone.get_by_text(f"Log {FILE}")).to_be_visible()
    assert_reads_well(phone)


def accept_and_rule(page):
    follow(page, "inbox")
    expect(page.get_by_role("link", name="Inbox (2)")).to_be_visible()
    expect(page.get_by_text("Closes 1 gap, and leaves none.")).to_be_visible()
    expect(page.get_by_text(OBJECTION)).to_be_visible()
    do(page, "Accept the log", "Its hands now count.")
    expect(page.get_by_role("link", name="Inbox (1)")).to_be_visible()
    do(page, "Accept the dispute", "Now rule on it.")
    page.set_viewport_size(PHONE)
    settle(page)
    assert_reads_well(page)
    fill(page, "Why", "The minimum raise was to 200")
    do(page, "Record the ruling", "The ruling is recorded.")


def dispute_under_an_old_invitation(phone, database):
    press(phone, "Dispute this step")
    fill(phone, "What went wrong", "Once more")
    replace_invitation(database)
    press(phone, "Send the dispute")
    expect(outcome(phone)).to_contain_text("Nothing was sent.")
    expect(button(phone, "Dispute this step")).to_have_count(0)
    with open_league(database) as league:
        assert [item.kind for item in read_inbox(league)] == ["dispute", "log"]


def on_record(database):
    (game,) = as_json("games", "--db", database)["games"]
    return game["hands"], [each["decision"] for each in as_json("rulings", "--db", database)["rulings"]]


def test_a_player_disputes_and_closes_a_gap_and_the_organiser_rules(database, device, here):
    with dashboard(database, "--allow-host", NAME) as inside, nginx(here / "nginx", inside) as address:
        organiser, phone = device(viewport=DESKTOP), device(viewport=PHONE, has_touch=True, is_mobile=True)
        sign_in_and_reload(organiser, address)
        link = invite_to_a_step(organiser, address)
        assert link.startswith(f"{address}/hand?")
        dispute_and_send_a_log(phone, link)
        assert on_record(database) == (5, [])
        accept_and_rule(organiser)
        assert on_record(database) == (6, ["disputed", "upheld"])

        follow(phone, "?step=verdict")
        expect(phone.get_by_role("link", name="Send in your log")).to_have_count(0)
        follow(phone, "hand?hand=ps-2")
        expect(phone.get_by_text("Upheld by the organiser: The minimum raise was to 200")).to_be_visible()
        expect(phone.get_by_role("link", name="Go to its step")).to_have_attribute("href", "./hand?hand=ps-2&step=3")
        invitation = read_settings(database).invitation
        dispute_under_an_old_invitation(phone, database)
        assert phone.goto(f"{address}/health").text() == "ok\n"

    visits = (here / "nginx" / "floorcall.log").read_text()
    assert "GET /hand 303" in visits
    assert invitation not in visits
    floorcall("restore", automatic_backups(database)[0].path, "--db", "restored/league.duckdb")  # made by the stop
    assert on_record("restored/league.duckdb") == (6, ["disputed", "upheld"])

"""A player on a phone sends a dispute and a log, and the organiser answers."""

from playwright.sync_api import expect
from support.browser import assert_reads_well, follow, settle
from support.clicking import button, click_twice, outcome
from support.inbox import WHOLE, with_a_gap

from auditor.intake.inbox.items import read_inbox
from auditor.league.opening import open_league
from auditor.password import set_password
from auditor.service import invitation
from auditor.service.settings import change_settings, read_settings

WORDS = "<b>Cy</b> **acted** [first](x) :red[out of turn]"


def test_a_dispute_and_a_log_go_from_a_phone_to_a_ruling(app):
    app.load(with_a_gap)
    set_password(app.database, "correct horse")
    invitation.replace_invitation(app.database)
    change_settings(app.database, players_take_part=True)
    settings = read_settings(app.database)
    with open_league(app.database) as league:
        (hand,) = league.database.column("SELECT hand FROM hands WHERE ordinal = 2")

    page = app.new_page(phone=True)
    page.goto(f"{app.address}/hand?hand={hand}&step=2&invitation={settings.invitation}")
    page.get_by_role("button", name="Next step").click()
    said = page.locator(".rp-saying [aria-live]").inner_text()
    button(page, "Dispute this step").click()
    expect(page.get_by_role("dialog")).to_contain_text(said)
    page.get_by_label("Your name").fill("<i>Ben</i>")
    page.get_by_label("What went wrong").fill(WORDS)
    click_twice(button(page, "Send the dispute"))
    expect(page.get_by_text("Waiting for the organiser.")).to_have_count(1)
    expect(outcome(page)).to_contain_text("Sent.")

    page.goto(f"{app.address}/?step=verdict")  # a new session, which is known by its cookie
    expect(page.get_by_text("The log of Ana, Ben, Cy or Di should fill that.")).to_be_visible()
    page.get_by_role("link", name="Send in your log").click()
    expect(page.get_by_label("Your name")).to_have_value("<i>Ben</i>")
    file = {"name": "<u>*mine*.txt", "mimeType": "text/plain", "buffer": WHOLE.encode()}
    with page.expect_response(lambda response: "upload_file" in response.url):
        page.locator("input[type=file]").set_input_files(file)
    button(page, "Send the log").click()
    expect(page.get_by_text("Log <u>*mine*.txt")).to_be_visible()
    assert_reads_well(page)

    desk = app.open("inbox")
    desk.get_by_label("The organiser's password").fill("correct horse")
    button(desk, "Sign in").click()
    expect(desk.get_by_role("link", name="Inbox (2)")).to_be_visible()
    expect(desk.get_by_text("Closes 1 gap, and leaves none.")).to_be_visible()
    expect(desk.get_by_text(WORDS)).to_be_visible()
    click_twice(button(desk, "Accept the log"))
    expect(desk.get_by_role("link", name="Inbox (1)")).to_be_visible()
    button(desk, "Accept the dispute").click()
    desk.get_by_label("Why", exact=True).fill("It was Cy's turn")
    desk.get_by_label("Why", exact=True).blur()
    settle(desk)
    desk.set_viewport_size(page.viewport_size)
    assert_reads_well(desk)
    button(desk, "Record the ruling").click()
    expect(desk.get_by_text("Upheld by the organiser: It was Cy's turn")).to_be_visible()

    follow(page, f"hand?hand={hand}")
    expect(page.get_by_role("link", name="Go to its step")).to_have_attribute("href", f"./hand?hand={hand}&step=3")
    expect(page.get_by_text("Upheld by the organiser: It was Cy's turn")).to_be_visible()

    # A form that was drawn under the old invitation sends nothing.
    button(page, "Dispute this step").click()
    page.get_by_label("What went wrong").fill("Once more")
    invitation.replace_invitation(app.database)
    button(page, "Send the dispute").click()
    expect(outcome(page)).to_contain_text("Nothing was sent.")
    expect(button(page, "Dispute this step")).to_have_count(0)
    with open_league(app.database) as league:
        assert [item.kind for item in read_inbox(league)] == ["dispute", "log"]

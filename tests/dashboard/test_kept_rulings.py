from playwright.sync_api import expect
from support.browser import assert_reads_well, follow, press, settle

from auditor.service.settings import change_settings

HAND = "Blinds 100 200\nAna 5000, Ben 5000, Cy 5000\nCy raises to 600\nAna pushes 500 500 # <b>chips</b>"
PUBLIC = "https://poker.example.org"


def test_a_visitor_shares_a_ruling_and_the_organiser_keeps_it_with_a_night_that_has_no_game(app):
    change_settings(app.database, public_address=PUBLIC)
    page = app.open("live", phone=True, hand=HAND, rules="home-game")
    keep = page.get_by_role("button", name="Keep", exact=True)
    press(page, "Share")
    link = page.get_by_test_id("stPopoverBody").get_by_test_id("stCode").inner_text().strip()
    assert link.startswith(f"{PUBLIC}/live?")
    expect(keep).to_have_count(0)
    page.keyboard.press("Escape")

    change_settings(app.database, public_address="")
    follow(page, link.removeprefix(f"{PUBLIC}/"))
    expect(page.locator(".headline")).to_contain_text("raise to 1,100")
    page.get_by_role("button", name="Go to: Ruling, line 4").click()
    expect(page.locator(".rp-caption")).to_have_text("Ana: a raise to 1,100")
    expect(page.locator(".rp-quote")).to_contain_text("<b>chips</b>")
    assert_reads_well(page)

    keep.dblclick()
    expect(page.get_by_text("The ruling is kept on the Night page")).to_be_visible()
    settle(page)
    expect(keep).to_have_count(0)
    follow(page, "./")
    page.get_by_text("Rulings are kept").get_by_role("link").click()
    expect(page.get_by_text("No game is entered for this night yet.")).to_be_visible()
    expect(page.locator(".headline")).to_have_count(1)
    expect(page.get_by_text("Cy raises to 600")).to_be_visible()
    press(page, "Remove")
    expect(page.locator(".headline")).to_have_count(0)
    press(page, "Undo")
    page.get_by_role("link", name="Step through, or share").click()
    expect(page.locator(".rp-caption")).to_have_text("Before the play")
    expect(page.locator(".rp-controls")).to_be_in_viewport(ratio=1)
    expect(page.locator(".headline")).to_contain_text("raise to 1,100")

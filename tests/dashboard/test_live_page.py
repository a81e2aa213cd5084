from playwright.sync_api import expect
from support.browser import press, settle
from support.clicking import choose

from auditor.rules.loading import load_rules


def test_a_hand_typed_on_a_phone_gets_each_houses_ruling(app):
    page = app.open("live", phone=True, example="several-chips")
    expect(page.get_by_text("It is a call of 600.").first).to_be_visible()

    choose(page.get_by_role("combobox", name="Rules"), load_rules("home-game").title)
    expect(page.get_by_text("It is a raise to 1,200.").first).to_be_visible()
    settle(page)

    page.get_by_role("textbox", name="The hand").fill("Ana bets 600, Ben shoves 900, Cy calls: may Ana raise?")
    press(page, "Give the ruling")
    press(page, "100/200")
    expect(page.get_by_text("No, Ana may only")).to_be_visible()
    settle(page)

    page.get_by_role("textbox", name="The hand").fill("Blinds 100 lots")
    press(page, "Give the ruling")
    expect(page.get_by_text("Line 1: expected an amount")).to_be_visible()
    expect(page.get_by_test_id("stCode")).to_contain_text("^")
    assert not app.database.exists()

from playwright.sync_api import expect
from support.browser import browser, dashboard, needs_browser, press, settle


@needs_browser
def test_a_hand_typed_on_a_phone_gets_each_houses_ruling(tmp_path):
    with dashboard(tmp_path / "league.duckdb") as address, browser() as chromium:
        page = chromium.new_page(viewport={"width": 390, "height": 1500})
        page.goto(f"{address}/live?example=several-chips")
        settle(page)
        expect(page.get_by_text("It is a call of 600.")).to_be_visible()

        page.get_by_role("combobox", name="Rules").click()
        page.get_by_role("option", name="A home game").click()
        press(page, "Give the ruling")
        expect(page.get_by_text("It is a raise to 1,200.").first).to_be_visible()
        settle(page)
        page.screenshot(path=tmp_path / "phone.png")

        page.get_by_role("textbox", name="The hand").fill("Blinds 100 lots")
        press(page, "Give the ruling")
        expect(page.get_by_text("Line 1: expected an amount")).to_be_visible()
        expect(page.get_by_test_id("stCode")).to_contain_text("^")
    assert not (tmp_path / "league.duckdb").exists()

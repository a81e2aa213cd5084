"""The Money page, used as people do: impatiently, on a phone, and in two tabs."""

from playwright.sync_api import expect
from support.browser import assert_reads_well, press, settle
from support.cli import as_json
from support.clicking import button, choose, click_twice, outcome
from support.seasons import SEASON, league, live, ok

TERMS = 'currency = "USD"\nbuy_in = 20\npayout_percent = [100]\n'


def one_night(_):
    league(TERMS, season=f"{SEASON}{TERMS}{SEASON.replace('Spring', 'Next').replace('2025', '2026')}")
    live("2025-03-07", "Ana Ben Cy Di")
    ok("post")


def paid():
    rows = as_json("payments", "--season", "Spring")["payments"]
    return [(row["from"], row["to"], row["amount"]) for row in rows if row["state"] == "paid"]


def test_a_double_click_pays_once_and_records_once(app):
    page = app.load(one_night).open("money")
    expect(page.get_by_text("These payments would settle everything.")).to_be_visible()
    click_twice(button(page, "Mark as paid").first)
    expect(outcome(page)).to_contain_text("Recorded: Ben paid Ana $20.")
    settle(page)
    assert paid() == [("Ben", "Ana", 20)]

    page.get_by_text("Record another payment").click()
    choose(page.get_by_role("combobox", name="From"), "Cy")
    choose(page.get_by_role("combobox", name="To"), "Ana")
    page.get_by_label("Amount").fill("five")
    press(page, "Record")
    expect(page.locator('[class*="st-key-mistake-"]')).to_contain_text("five")
    expect(page.get_by_label("Amount")).to_have_value("five")
    page.get_by_label("Amount").fill("5")
    click_twice(button(page, "Record"))
    expect(outcome(page)).to_contain_text("Recorded: Cy paid Ana $5.")
    settle(page)
    assert paid() == [("Ben", "Ana", 20), ("Cy", "Ana", 5)]
    press(page, "Undo")
    expect(outcome(page)).to_contain_text("Undone")
    assert paid() == [("Ben", "Ana", 20)]


def test_a_second_tab_a_stale_page_back_and_a_reload_neither_repeat_nor_lose_a_payment(app):
    first, second = app.load(one_night).open("money"), app.open("money")
    press(first, "Mark as paid")
    expect(outcome(first)).to_contain_text("Ben paid Ana")
    press(second, "Mark as paid")
    expect(outcome(second)).to_contain_text("just done in another tab")
    settle(second)

    ok("paid", "Cy", "Ana", "5")
    press(second, "Mark as paid")
    expect(outcome(second)).to_contain_text("What Cy has to pay Ana has changed")
    settle(second)
    assert paid() == [("Ben", "Ana", 20), ("Cy", "Ana", 5)]

    press(second, "Mark as paid")
    second.reload()
    expect(button(second, "Mark as paid")).to_have_count(1)
    second.get_by_role("tab", name="Paid").click()
    expect(button(second, "Download the payments")).to_be_visible()
    second.go_back()
    expect(button(second, "Mark as paid")).to_have_count(1)
    assert paid() == [("Ben", "Ana", 20), ("Cy", "Ana", 5), ("Di", "Ana", 20)]


def test_a_game_is_ticked_unticked_and_settled_on_a_phone(app):
    page = app.load(one_night).open("money", phone=True, tab="by-game")
    expect(button(page, "Mark as paid").first).to_be_in_viewport()
    press(page, "Mark as paid")
    expect(page.get_by_text("1 of 3 paid.")).to_be_visible()
    press(page, "Take back")
    expect(page.get_by_text("0 of 3 paid.")).to_be_visible()
    settle(page)

    page.get_by_text("Shared expenses").click()
    choose(page.get_by_role("combobox", name="Paid by"), "Ben")
    page.get_by_label("For", exact=True).fill("pizza")
    page.get_by_label("Cost").fill("12")
    press(page, "Share the expense")
    press(page, "Accept the correction")
    expect(page.get_by_text("Ben paid for pizza")).to_be_visible()
    settle(page)
    assert_reads_well(page)
    press(page, "Mark all as paid")
    press(page, "Yes, all are paid")
    expect(page.get_by_text("3 of 3 paid.")).to_be_visible()
    assert sorted(paid()) == [("Ben", "Ana", 11), ("Cy", "Ana", 23), ("Di", "Ana", 23)]


def test_nothing_is_said_to_settle_everything_while_a_game_is_open_and_old_dues_can_be_paid(app):
    app.load(one_night)
    live("2026-03-06", "Ben Ana")
    ok("declare", "2026-03-06", "--leave-out")
    page = app.open("money", phone=True)
    main = page.get_by_test_id("stMain")
    expect(main).to_contain_text("left out of the standings")
    expect(main).to_contain_text("Still due from Spring")
    expect(main).not_to_contain_text("settle everything")
    expect(button(page, "Mark as paid").first).to_be_in_viewport()
    button(page, "Mark as paid").last.click()
    expect(outcome(page)).to_contain_text("Di paid Ana")
    assert paid() == [("Di", "Ana", 20)]

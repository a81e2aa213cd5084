from playwright.sync_api import expect
from support.browser import follow, press, settle
from support.seasons import league, live


def one_night(_):
    league("points = [3, 1]")
    live("2025-02-07", "Ana Ben Cy Di")


def test_the_directors_questions_are_answered_by_taps_on_a_phone(app):
    page = app.load(one_night).open("live", phone=True, rules="badger")
    answer = page.locator(".live-answer")

    def tap(taps):
        for label in taps.split("|"):
            address = page.url
            press(page, label)
            expect(page).not_to_have_url(address)
            settle(page)

    def check(expected, cited):
        expect(answer).to_contain_text(expected)
        expect(answer).to_contain_text(f"Rule ({cited}")
        expect(answer).to_be_in_viewport(ratio=1)
        assert page.get_by_test_id("stMain").evaluate("main => main.scrollTop") == 0

    tap("Who has the blinds?|6|Yes, all three|Big blind|That is all")
    check("There is no small blind. Big blind: 1st left of the old big blind.", "TDA 2024 rule 32; badger is silent")

    tap("All questions|Draw the seats|Count them off|40|9")
    check("There are 5 tables.", "badger")
    drawn = answer.inner_text()
    assert "draw=" in page.url
    tap("↶ Take back|9")
    assert answer.inner_text() == drawn

    tap("All questions|Balance the tables|6|6|3|5|That is all|2")
    check("moves to seat 3.", "badger")

    tap("All questions|Break a table|1|6|Tap their names|Ana|That is all|2|That is all|2")
    check("Ana to seat 2, and waits until the button has passed.", "badger")

    tap("All questions|A chip race|25|100|2|3|0")
    check("wins one chip of 100.", "TDA 2024 rule 24")

    tap("All questions|A late arrival|Level 1|Up to 20 minutes")
    check("The player gets 9,200.", "badger")

    tap("All questions|A warning or penalty|Ben|Acting out of turn")
    check("The rule for Ben: a warning.", "badger")
    tap("A warning|Put it on tonight's record")
    expect(page.get_by_text("On tonight's Night page. Ben: a warning")).to_be_in_viewport()
    tap("Ben|Acting out of turn")
    check("Suggested for Ben: one hand away.", "badger")
    expect(answer).to_contain_text("On record tonight: a warning for acting out of turn.")

    follow(page, "?night=all")
    page.get_by_text("Rulings are kept").get_by_role("link").click()
    expect(answer).to_contain_text("Ben: a warning for acting out of turn.")
    press(page, "Remove")
    expect(answer).to_have_count(0)

import re
from datetime import UTC, datetime
from urllib.parse import quote_plus

from playwright.sync_api import expect
from streamlit.testing.v1 import AppTest
from support.browser import assert_reads_well, follow, press, settle
from support.cli import as_json, floorcall, write
from support.hands import deal, pokerstars_log

from auditor.password import set_password


def night(database):
    """Ben's queens lose a pot that was theirs, and Ana then folds ace-king of hearts unseen."""
    write("league.league.toml", 'time_zone = "America/New_York"\n')
    first = deal(Ana=5000, Ben=5000, tournament=None, button="Ana", time=datetime(2025, 3, 7, 22, 5, tzinfo=UTC))
    first.call("Ana").check("Ben").showdown("Kd 8c 4s 3h Jd", Ana="7c 2d", Ben="Qs Qh").win("Ana")
    later = datetime(2025, 3, 7, 22, 50, tzinfo=UTC)
    second = deal(first.stacks, tournament=None, button="Ben", number=2, time=later).dealt("Ana", "Ah Kh")
    second.raise_to("Ben", 300).fold("Ana").win("Ben")
    floorcall("audit", write("log.txt", pokerstars_log([first, second])))


def enter(page, label, text):
    page.get_by_role("textbox", name=label, exact=True).fill(text)
    page.keyboard.press("Enter")
    expect(page).to_have_url(re.compile(f"={re.escape(quote_plus(text))}"))
    settle(page)


def test_a_search_in_players_words_outlasts_back_and_hides_unshown_cards_from_visitors(app):
    page = app.load(night).open("disputes", phone=True)
    enter(page, "Cards held", "flush")
    expect(page.get_by_text("could not be read as cards")).to_be_visible()
    enter(page, "Cards held", "queens")
    enter(page, "Around", "10 pm")
    matched = page.locator(".matched")
    expect(matched).to_have_text("Q♠Q♥ Ben")
    assert_reads_well(page)

    page.get_by_role("link", name="Replay hand 1").click()
    expect(page.get_by_text("No dispute or ruling is on record for this hand.")).to_be_visible()
    page.go_back()
    expect(page.get_by_role("textbox", name="Around")).to_have_value("10 pm")
    expect(matched).to_have_text("Q♠Q♥ Ben")

    follow(page, "disputes?cards=AKs&player=gone&night=never")
    expect(matched).to_have_text("A♥K♥ Ana folded, not shown")
    set_password(app.database, "correct horse")
    page.reload()
    settle(page)
    expect(page.get_by_text("No hand fits all of that.")).to_be_visible()
    follow(page, "disputes?number=2&player=pokerstars:Ana")
    expect(page.locator(".found-holding")).to_have_text(["Ben won", "Ana folded"])


def test_a_dispute_is_opened_upheld_paid_once_and_withdrawn(app):
    def on_record():
        return [(each["decision"], each["open"], each["chips"]) for each in as_json("rulings")["rulings"]]

    def submit(label, text, button):
        page.get_by_role("textbox", name=label, exact=True).filter(visible=True).fill(text)
        press(page, button)

    page = app.load(night).open("hand", hand="ps-1")
    page.get_by_text("Open a dispute").click()
    submit("Who objects, and to what", "Ben had queens", "Open the dispute")
    expect(page.get_by_text("The dispute is open.")).to_be_visible()
    settle(page)
    expect(page.get_by_label("Chips", exact=True)).to_have_value("200")
    submit("Why", "Queens win", "Record the ruling")
    expect(page.get_by_text("The ruling is recorded. Ben gets 200 in chips from Ana.")).to_be_visible()
    expect(page.locator(".plain-table tr", has_text="Ben")).to_contain_text("200 (was 0)")
    settle(page)
    page.get_by_text("Make a ruling").click()
    submit("Why", "Again", "Record the ruling")
    expect(page.get_by_text("counts only once")).to_be_visible()
    assert on_record() == [("disputed", False, 0), ("upheld", False, 200)]

    follow(page, "disputes")
    page.get_by_text("Withdraw this ruling").click()
    submit("Why it is withdrawn", "Ben had mucked", "Withdraw")
    press(page, "Withdraw it")
    expect(page.get_by_text("The ruling is withdrawn.")).to_be_visible()
    settle(page)
    page.get_by_text("Rule on this dispute").click()
    page.get_by_text("Dismiss", exact=True).click()
    expect(page.get_by_label("Chips", exact=True)).to_have_count(0)
    settle(page)
    submit("Why", "A mucked hand is dead", "Record the ruling")
    expect(page.get_by_text("The ruling is recorded.")).to_be_visible()
    assert [entry[:2] for entry in on_record()[::3]] == [("disputed", False), ("dismissed", False)]
    assert_reads_well(page)


def game_forms():
    from dashboard import writing
    from dashboard.forms.ruling import show_game_rulings

    with writing.page():
        show_game_rulings("ps-1")


def test_a_ruling_on_a_whole_game_names_its_mistakes_and_answers_only_the_chosen_dispute(here, monkeypatch):
    monkeypatch.setenv("FLOORCALL_DB", str(here / "league.duckdb"))
    night(here / "league.duckdb")
    for note in ("A slow roll", "Ana was late"):
        floorcall("dispute", "--game", "ps-1", "--note", note)
    page = AppTest.from_function(game_forms, default_timeout=60).run()

    def record(entered):
        for label, value in entered.items():
            fields = (*page.selectbox, *page.text_input, *page.text_area)
            next(each for each in fields if each.label == label).set_value(value)
        next(each for each in page.button if each.label == "Record the ruling").click().run()
        assert not page.exception
        return " ".join(each.value for each in page.markdown)

    assert "is not a number" in record({"The dispute that it answers": 2, "Points": "two", "Why": "Late"})
    assert "Choose who gets this" in record({"Points": "-2"})
    assert "The ruling is recorded" in record({"Who gets an adjustment": "pokerstars:Ana"})
    listed = [(each["hand"], each["open"], each["points"]) for each in as_json("rulings")["rulings"]]
    assert listed == [(None, True, 0), (None, False, 0), (None, False, -2)]

"""The organiser's path through a night."""

import re

import pytest
from playwright.sync_api import expect
from support.browser import assert_reads_well, follow, press, redrawn
from support.cli import as_json, floorcall, write
from support.games import Night
from support.seasons import league, ok, tournament

from auditor.league.opening import open_league
from auditor.views.pots import big_pots

pytestmark = pytest.mark.usefixtures("here")
ALL_YEARS = '[[seasons]]\nname = "Ours"\nstarts = 2000-01-01\nends = 2099-12-31\ncurrency = "USD"\n'


def click(page, label):
    with redrawn(page):
        press(page, label)


def type_in(page, label, text):
    page.get_by_role("textbox", name=label).fill(text)


def expect_heading(page, text):
    expect(page.get_by_role("heading", name=text)).to_be_visible()


def results():
    return as_json("results")["games"]


def two_rooms():
    """The side room breaks up, and its last two take their chips to the other, where they have new ids."""
    side = Night(("Ed", "Flo", "Gus"), 5003).play(3).bust("Gus", "Flo")
    main = Night(("Ana", "Ben", "Cy"), 5003).play(3).wait(3)
    for seat, (player, stack) in zip((2, 4), side.stacks.items(), strict=True):
        side.tell(player, f"quits the game with a stack of {stack}.")
        main.buy_in(player, seat, stack)
    main.play(2)
    for loser in ("Ed", "Cy", "Ben", "Ana"):
        main.bust(loser, "Flo")
    return [write("side.csv", re.sub(r"(\(id: | @ )\w", r"\1z", side.now)), write("main.csv", main.now)]


def test_two_rooms_go_from_their_logs_to_paid(app):
    league("", season=ALL_YEARS)
    page = app.open("importing")
    page.locator("input[type=file]").first.set_input_files(two_rooms())
    for question in ("Are these 2 rooms one tournament?", "Who is who?"):
        expect_heading(page, question)
        assert_reads_well(page)
        click(page, "Confirm")
    expect_heading(page, "What was it played for?")
    type_in(page, "Buy-in", "20")
    type_in(page, "Payouts", "70/30")
    page.get_by_role("button", name="Verdict").click()  # leaving the step keeps what was typed
    expect_heading(page, "Biggest pots")
    expect(page.get_by_role("row", name="Hand").filter(has_text="Flo").first).to_contain_text("A♥A♦")
    stacks = page.get_by_test_id("stVegaLiteChart").first
    expect(stacks.locator(".mark-line path")).to_have_count(6)
    expect(stacks.locator(".role-legend-label")).to_have_count(6)
    assert_reads_well(page)
    (game,) = results()
    assert [(each["player"], each["prize"]) for each in game["players"][:3]] == [("Flo", 84), ("Ana", 36), ("Ben", 0)]

    click(page, "Post the results")
    expect(page.get_by_test_id("stCode")).to_contain_text("Ben pays")
    click(page, "Next: payments")
    click(page, "Mark as paid")
    follow(page, "?night=all")
    expect(page.get_by_role("row").last).to_contain_text(re.compile(rf"Posted.*1 of {len(game['payments'])} paid"))


def test_rooms_are_joined_and_parted(app):
    floorcall("audit", *two_rooms())
    page = app.open(step="details")
    page.get_by_text("Join it with another room").click()
    page.get_by_test_id("stExpander").get_by_test_id("stCheckbox").first.click()
    click(page, "Join the rooms")
    assert len(results()) == 1
    click(page, "Part the rooms")
    click(page, "Part them")
    expect(page.get_by_text("The rooms are separate games again.")).to_be_visible()
    assert len(as_json("games")["games"]) == 2


def test_a_mistyped_buy_in_stays_until_it_is_mended_and_a_chop_is_saved(app):
    ok("audit", tournament("2025-02-07", "Ana Ben Cy Dee", "now"))
    page = app.open(phone=True)
    type_in(page, "Buy-in", "twenty")
    page.get_by_role("button", name="Verdict").click()
    expect(page.locator('[class*="st-key-mistake"]')).to_contain_text("twenty")
    type_in(page, "Buy-in", "20")
    type_in(page, "Payouts", "70/30")
    press(page, "Change other details of this night →")
    page.get_by_text("agreed to chop").click()
    type_in(page, "Ana", "45")
    type_in(page, "Ben", "35")
    assert_reads_well(page)
    press(page, "Save and go back")
    expect_heading(page, "Biggest pots")
    assert [each["prize"] for each in results()[0]["players"]] == [45, 35, 0, 0]


def test_the_organisers_own_amounts_answer_a_gap(app):
    night = Night(tournament=None).play(3).lose(2).change(Ana=3000, Ben=-1000).play(3)
    floorcall("audit", write("cash.csv", night.now))
    page = app.open()
    expect_heading(page, "Who added chips")
    type_in(page, "Ana", "0")
    type_in(page, "Cy", "2000")
    press(page, "Confirm")
    expect(page.get_by_text("Your amounts are saved.")).to_be_visible()
    bought = {each["player"]: each["bought_in"] for each in results()[0]["players"]}
    assert bought == {"Ana": 5000, "Ben": 5000, "Cy": 7000, "Di": 5000}


def test_a_big_pot_has_only_the_cards_that_were_shown():
    ok("audit", write("night.csv", Night(("Ana", "Ben", "Cy")).bust("Cy", "Ana").play(1).now))
    with open_league() as opened:
        shown, folded = big_pots(opened, list(opened.logged_games))
    assert [(each.name, each.cards) for each in shown.winners + shown.losers] == [("Ana", "Ah Ad"), ("Cy", "Kh Kd")]
    assert [each.cards for each in folded.winners + folded.losers] == [""]


def test_a_file_that_may_be_a_log_keeps_the_night_from_clean_until_it_is_set_aside(app):
    write("friday/night.csv", Night(tournament=None).play(3).now)
    write("friday/menu.pdf", b"%PDF-1.4\n")
    floorcall("audit", "friday")
    page = app.open(step="verdict")
    expect(page.get_by_text("1 file that may be a log")).to_be_visible()
    press(page, "Look at the unread files")
    press(page, "It holds no missing hands")
    expect(page.get_by_role("button", name="Verdict")).to_contain_text("Clean")


def test_a_raked_game_asks_who_gets_the_rake_and_a_players_page_says_whom_they_owe(app):
    league("chip_value = 0.01", season=ALL_YEARS)
    night = Night(tournament=None, blinds=(50, 100), options={"club": "Club #1"})
    hand, _ = night.deal()
    floorcall("audit", write("cash.txt", night.keep(hand.limp().showdown().rake(20).win("Ana")).stars))
    page = app.open(phone=True)
    expect_heading(page, "Who gets the rake back?")
    click(page, "Confirm")
    expect(page.get_by_role("row", name="Ana").first).to_contain_text(re.compile(r"2\.80.*0\.20.*3"))
    assert_reads_well(page)
    follow(page, "players?player=pokerstars:Ben")
    expect(page.get_by_text("Owes Ana")).to_be_visible()

"""From naming a folder to a fault that shows by itself."""

from playwright.sync_api import expect
from support.browser import assert_reads_well, follow
from support.cli import SAMPLES
from support.clicking import button, outcome

from parser.sites import split

HANDS = [
    raw.text.rstrip() + "\n\n\n" for raw in split((SAMPLES / "league/logs/02-12-pokerstars.txt").read_text("utf-8"))
]
PATIENCE = 20_000


def test_a_confirmed_club_shows_as_it_is_played_and_typing_is_left_alone(app, tmp_path):
    log = tmp_path / "history.txt"
    log.write_text("".join(HANDS[:2]), "utf-8")
    page = app.open("settings", phone=True, tab="watching")
    page.get_by_role("textbox", name="Folder to watch").fill(str(tmp_path))
    button(page, "Watch this folder").click()
    expect(button(page, "Yes, count it")).to_be_visible(timeout=PATIENCE)
    button(page, "Yes, and all of Thursday League from then on").click()
    expect(outcome(page)).to_contain_text("Confirmed.")
    assert_reads_well(page)

    follow(page, "")
    verdict = page.get_by_test_id("stAlert")  # the news above the page has the same words for a moment
    expect(verdict.get_by_text("Clean so far. All 2 hands")).to_be_visible(timeout=PATIENCE)
    log.write_text("".join(HANDS[:3]) + HANDS[3][:300], "utf-8")
    expect(verdict.get_by_text("Clean so far. All 3 hands")).to_be_visible(timeout=PATIENCE)

    field = page.get_by_role("textbox").first
    field.fill("Half a")
    log.write_text("".join(HANDS[:3]) + HANDS[3].replace(" collected ", " collected 1", 1), "utf-8")
    expect(page.get_by_text("Now: Violations so far.")).to_be_visible(timeout=PATIENCE)
    page.keyboard.type(" word")
    expect(field).to_have_value("Half a word")
    field.fill("")
    field.blur()
    expect(verdict.get_by_text("Violations so far.")).to_be_visible(timeout=PATIENCE)

    follow(page, "settings?tab=watching")
    button(page, "Take back").first.click()
    button(page, "Take it back").click()
    expect(button(page, "Yes, count it")).to_be_visible(timeout=PATIENCE)
    follow(page, "")
    expect(page.get_by_role("heading", name="Was every hand played")).to_be_visible()

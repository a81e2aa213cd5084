from pathlib import Path

import pytest
from playwright.sync_api import expect
from support.browser import browser, dashboard, needs_browser

from auditor import audit

pytestmark = needs_browser
SAMPLE = Path(__file__).parents[2] / "samples" / "faulty" / "pokerstars-tournament.txt"
MARKUP = "**b** <i>:red[x]</i>"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dashboard")
    (folder / "night.txt").write_text(SAMPLE.read_text("utf-8").replace("Jonah", MARKUP), "utf-8")
    audit(folder / "night.txt", db=folder / "league.duckdb")
    with dashboard(folder / "league.duckdb") as address, browser() as chromium:
        yield address, chromium


def test_a_finding_opens_its_hand_and_names_stay_text(site):
    address, chromium = site
    page = chromium.new_page()
    page.goto(address)
    expect(page.get_by_text("VIOLATIONS: 2 of 49 hands")).to_be_visible()
    expect(page.get_by_text(f"{MARKUP} owes Marta 1650")).to_be_visible()
    page.goto(f"{address}/{page.get_by_role('link', name='Open the hand').last.get_attribute('href')}")
    expect(page.get_by_text("This hand is violating.")).to_be_visible()
    expect(page.get_by_text(f"{MARKUP} collected 1650 from pot").last).to_be_visible()


def test_the_player_table_lists_everyone(site):
    address, chromium = site
    page = chromium.new_page()
    page.goto(f"{address}/players")
    expect(page.locator("canvas td").get_by_text("Marta", exact=True)).to_be_attached()

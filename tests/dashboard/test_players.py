import re

from playwright.sync_api import expect
from support.browser import browser, dashboard, needs_browser
from support.cli import log_of, night

from auditor import audit

pytestmark = needs_browser
MARKUP = "**b** <i>:red[x]</i>"


def test_browsing_a_player_leads_to_a_hand_behind_a_figure(tmp_path):
    (tmp_path / "night.txt").write_text(log_of(night(4, names=("Ana", "Ben", MARKUP))), "utf-8")
    audit(tmp_path / "night.txt", db=tmp_path / "league.duckdb")
    with dashboard(tmp_path / "league.duckdb") as address, browser() as chromium:
        page = chromium.new_page()
        page.goto(f"{address}/players")
        page.get_by_role("combobox", name="Player").click()
        page.get_by_role("option", name=MARKUP).click()
        expect(page.get_by_role("heading", level=1)).to_have_text(re.compile(r"\*\*b\*\* <i>:\u2060?red\[x\]</i>"))

        raised = page.locator(".st-key-rate-pfr")
        expect(raised).to_contain_text("50%")
        raised.get_by_role("button", name="2 of 4").click()
        replays = page.get_by_role("dialog").get_by_role("link", name="Replay")
        expect(replays).to_have_count(2)
        replays.first.click()
        expect(page).to_have_url(re.compile(r"/hand\?hand=ps-4"))

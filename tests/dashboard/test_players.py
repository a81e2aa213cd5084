import re

import pytest
from playwright.sync_api import expect
from streamlit.testing.v1 import AppTest
from support.browser import assert_reads_well, redrawn
from support.cli import floorcall, log_of, night
from support.result_cases import audited, freeze_out

from auditor import audit

MARKUP = "**b** <i>:red[x]</i>"


def four_hands(database):
    log = database.with_name("night.txt")
    log.write_text(log_of(night(4, names=("Ana", "Ben", MARKUP))), "utf-8")
    audit(log, db=database)


def test_browsing_a_player_leads_to_a_comparison_and_to_a_hand_behind_a_figure(app):
    page = app.load(four_hands).open("players", phone=True)
    with redrawn(page):
        page.get_by_role("link", name=MARKUP).click()
    expect(page.get_by_role("heading", level=1)).to_have_text(re.compile(r"\*\*b\*\* <i>:\u2060?red\[x\]</i>"))
    assert_reads_well(page)

    with redrawn(page):
        page.get_by_role("tab", name="Compare").click()
    expect(page.locator(".side-by-side thead a")).to_have_text([MARKUP, "Ana"])
    assert_reads_well(page)

    with redrawn(page):
        page.get_by_role("tab", name="Statistics").click()
    raised = page.locator('[data-statistic="pfr"]')
    expect(raised).to_contain_text("50%")
    raised.get_by_text("2 of 4").click()
    with redrawn(page):
        raised.get_by_role("link", name="The hands behind it").click()
    replays = page.locator(".plain-table a")
    expect(replays).to_have_count(2)
    replays.first.click()
    expect(page).to_have_url(re.compile(r"/hand\?hand=ps-4"))


def test_the_static_site_sets_any_two_players_side_by_side(chromium, tmp_path):
    four_hands(tmp_path / "league.duckdb")
    floorcall("site", tmp_path / "site", "--db", tmp_path / "league.duckdb")
    page = chromium.new_page()
    page.goto((tmp_path / "site" / "players.html").as_uri())
    page.get_by_role("link", name="Ben").click()
    page.get_by_role("link", name="Compare with another player").click()
    shown = page.locator("thead [data-column]").filter(visible=True)
    expect(shown).to_have_text(["Ben", MARKUP])
    page.get_by_label("The other").select_option(label="Ana")
    expect(shown).to_have_text(["Ben", "Ana"])
    page.close()


TABS = {
    "overview": "1st of 4",
    "results": "+$17 on $11 paid to play.",
    "statistics": "Some trackers count only the first raiser",
    "compare": "Fold to river c-bet",
    "head-to-head": ">Ben</a>",
    "winnings": 'aria-label="A of ',
    "trends": "?night=2025-",
    "starting-hands": "AA<b>",
}


@pytest.mark.usefixtures("here")
def test_each_tab_shows_its_figures():
    audited(freeze_out().stars)
    shown = AppTest.from_string("from dashboard.screens.players import show; show()", default_timeout=60)
    for tab, text in TABS.items():
        shown.query_params.update(player="pokerstars:Ana", tab=tab)
        shown.run()
        assert not shown.exception
        assert text in "".join(element.proto.body for element in shown.get("html")), tab

"""The League page."""

from playwright.sync_api import expect
from support.browser import assert_reads_well, demo, redrawn
from support.seasons import league, ok, tournament


def namesakes(database):
    """An Ana wins on each of two sites."""
    league()
    ok("audit", tournament("2025-03-07", "Ana Ben Cy"), tournament("2025-03-14", "Ana Dee Eve", site="now"))


def test_two_players_of_one_name_each_have_a_row_and_a_line(app):
    page = app.load(namesakes).open("league")
    rows = page.locator(".plain-table").get_by_role("link", name="Ana")
    expect(rows).to_have_count(2)
    assert len({row.get_attribute("href") for row in rows.all()}) == 2
    expect(page.locator(".mark-line path")).to_have_count(6)
    expect(page.locator(".role-legend-label")).to_have_count(6)
    for name in rows.all_inner_texts():
        expect(page.locator(f'.mark-symbol path[aria-label*="{name}"]').first).to_be_visible()
    in_legend = page.locator(".role-legend-label").filter(has_text="Ana").all_text_contents()
    assert len(set(in_legend)) == 2


def test_each_tab_leads_on_and_fits_a_phone(app):
    page = app.load(demo).open("league", phone=True)
    expect(page.get_by_role("heading", name="Cash games, in USD")).to_be_visible()
    for tab, leads_to in (("Nights", "night="), ("Highlights", "hand="), ("Points", "night="), ("Finals", "player=")):
        with redrawn(page):
            page.get_by_role("tab", name=tab).click()
        expect(page.locator(f"a.in-app[href*='{leads_to}']").first).to_be_visible()
        assert_reads_well(page)

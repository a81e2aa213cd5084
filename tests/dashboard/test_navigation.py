"""Links, tabs and the menu."""

from urllib.parse import urlencode, urlsplit

from playwright.sync_api import expect
from support.browser import assert_reads_well, demo, follow, layout_faults, redrawn, visit

from auditor.league.opening import open_league


def test_links_rows_and_tabs_lead_on_with_no_reload_and_back_returns(app):
    page = app.load(demo).open("league")
    page.evaluate("window.sameDocument = true")
    leader = page.locator(".plain-table tbody tr").first
    name = leader.get_by_role("link").inner_text()
    with redrawn(page):
        leader.locator("td.figure").first.click()
    expect(page.get_by_test_id("stMain")).to_contain_text(name)
    assert "/players?player=" in page.url

    with redrawn(page):
        page.go_back()
    with redrawn(page):
        page.get_by_role("tab", name="Nights").click()
    assert page.url.endswith("/league?tab=nights")
    with redrawn(page):
        page.locator(".plain-table a[href*='night=']").first.click()
    assert "/?night=" in page.url
    with redrawn(page):
        page.go_back()
    expect(page.get_by_role("tab", selected=True)).to_have_text("Nights")
    assert page.evaluate("window.sameDocument")


def test_on_a_phone_the_menu_closes_and_the_standings_come_first(app):
    page = app.load(demo).open("live", phone=True)
    visit(page, "League")
    expect(page.get_by_test_id("stSidebarNavLink").first).not_to_be_in_viewport()
    expect(page.locator(".plain-table tbody tr").nth(4)).to_be_in_viewport()
    assert_reads_well(page)


def test_the_measure_of_a_page_sees_what_it_is_meant_to(app):
    page = app.new_page(phone=True)
    page.set_content('<p style="width: 2em; overflow-wrap: anywhere">Anastasia</p><p style="width: 500px">wide</p>')
    assert layout_faults(page) == ["the page scrolls sideways by 118 px", '"Anastasia" is broken across lines']


def test_the_addresses_of_the_latest_release_lead_where_they_did(app):
    """Players keep such links in their chats."""
    app.load(demo)
    with open_league() as league:
        result = next(each for each in league.results(check=False) if each.logged_keys and each.kind == "tournament")
        season, person, game = league.season().name, result.players[0].person, result.logged_keys[0]
        (hand,) = league.database.rows("SELECT hand, number FROM hands WHERE game = $game AND ordinal = 2", game=game)
    page = app.open("live")
    for path, query, text in (
        ("", {"night": result.day, "game": result.game}, result.title),
        ("league", {"season": season}, person.name),
        ("players", {"player": person.key, "season": season, "unit": "tournament chips"}, person.name),
        ("hand", {"hand": hand["hand"]}, f"Hand {hand['number'] or 2}"),
        ("hand", {"game": result.game}, "Replayer"),
        ("disputes", {}, "Disputes"),
        ("fair-play", {"season": season}, "Fair play"),
        ("importing", {}, "logs"),
        ("settings", {}, "Settings"),
    ):
        follow(page, f"{path}?{urlencode(query)}")
        expect(page.get_by_test_id("stMain").get_by_text(text).filter(visible=True).first).to_be_visible()
        assert urlsplit(page.url).path == f"/{path}"

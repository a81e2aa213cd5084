from playwright.sync_api import expect
from support.browser import PHONE, browser, layout_faults, needs_browser
from support.cli import floorcall, log_of, night, write
from support.seasons import league, live, ok, tournament

NAME = "</script><img/src=x>"


@needs_browser
def test_the_site_works_from_disk(here):
    league()
    floorcall("audit", write("table.txt", log_of(night(3, small_raise_in=2, names=(NAME, "Ben", "Cy")))))
    live("2025-03-14", f"Ben {NAME}")
    ok("site", "out")
    home, requests, errors = (here / "out").as_uri(), [], []
    with browser() as chromium:
        page = chromium.new_page()
        page.on("request", lambda request: requests.append(request.url))
        page.on("console", lambda message: errors.append(message.text))
        page.on("pageerror", errors.append)
        page.goto(f"{home}/index.html")
        expect(page.get_by_role("link", name=NAME).first).to_be_visible()
        page.get_by_role("link", name="7 March 2025").click()
        page.get_by_role("link", name="Replay hand 2", exact=True).click()
        caption = page.locator(".rp-caption")
        expect(caption).to_have_text(f"{NAME} raises to 150")
        page.keyboard.press("ArrowRight")
        expect(caption).to_have_text("Ben folds")
        page.reload()  # the address holds the hand and the step
        expect(caption).to_have_text("Ben folds")
        assert page.locator("img").count() == 0

        page.get_by_role("link", name="Next hand").click()
        expect(page.get_by_role("heading", name="Hand 3")).to_be_visible()
        page.go_back()
        expect(caption).to_have_text("Ben folds")
        assert errors == []
        page.goto(f"{home}/replay.html#game=0&hand=0")
        expect(page.get_by_text("This hand is not on the site")).to_be_visible()
    assert all(url.startswith(home) for url in requests)


def test_on_a_phone_no_name_breaks_and_the_standings_come_first(here, chromium):
    league()
    floorcall("audit", tournament("2025-03-07", "Bartholomew_the_Third Anastasia Cy"))
    ok("site", "out", "--with-money")
    page = chromium.new_page(viewport=PHONE)
    for file in sorted((here / "out").glob("*.html")):
        page.goto(file.as_uri())
        assert layout_faults(page) == [], file.name
    for name in ("index.html", "night-2025-03-07.html"):
        page.goto((here / "out" / name).as_uri())
        expect(page.locator("td.player a").first).to_be_in_viewport()
        expect(page.locator(".highlight .playing-card").first).to_be_visible()
    page.close()

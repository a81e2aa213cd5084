import re

from playwright.sync_api import expect
from support.browser import layout_faults, redrawn
from support.cli import floorcall, write
from support.hands import deal, pokerstars_log

MARKUP = "<img src=x>*Cy*</script>"


def two_hands(database):
    first = deal({"Ana": 20, "Ben": 20, MARKUP: 20}, blinds=(1, 2), sign="$").fold(MARKUP).all_in("Ana", "Ben")
    first.showdown("As Kd 8c 4h 2s", Ana="Ah Qc", Ben="Ad Jc").win("Ben")
    second = deal({"Ben": 40, MARKUP: 20}, seats=(2, 3), blinds=(1, 2), sign="$", button="Ben", number=2)
    log = write(database.with_name("log.txt"), pokerstars_log([first, second.fold("Ben").win(MARKUP)]))
    assert floorcall("audit", log).status == 1


def test_find_a_hand_step_through_it_and_on_to_the_next(app):
    page = app.load(two_hands).open("disputes")
    page.get_by_text("All-in", exact=True).click()
    expect(page.get_by_text("1 hand found.")).to_be_visible()
    page.get_by_role("link", name="Replay hand 1").click()

    caption = page.locator(".rp-caption")
    expect(caption).to_have_text("Ben is paid $40 from the pot")
    expect(page.locator(".rp-finding")).to_contain_text("Ana's queen beats Ben's jack")
    expect(page.locator(".rp-felt")).to_be_visible()
    for key, words in (
        ("Home", "3 players are dealt in"),
        ("Shift+ArrowRight", "The flop is dealt"),
        ("ArrowLeft", "Ben calls $18 and is all-in"),
    ):
        page.keyboard.press(key)
        expect(caption).to_have_text(words)
    expect(page.locator(".rp-line[aria-current]")).to_contain_text("Ben: calls $18")
    expect(page).to_have_url(re.compile("hand=ps-1&step=5$"))
    page.reload()
    expect(caption).to_have_text("Ben calls $18 and is all-in")

    page.get_by_role("link", name="Next hand").click()
    expect(caption).to_have_text("2 players are dealt in")
    expect(page.locator(".rp-name")).to_have_text([MARKUP, "Ben"])
    expect(page.locator("img[src=x]")).to_have_count(0)
    page.get_by_role("link", name="All hands of").click()
    expect(page.get_by_role("link", name="Replay hand")).to_have_text(["Replay hand 1", "Replay hand 2"])


def test_the_keys_step_between_hands_and_names_lead_to_players(app):
    page = app.load(two_hands).open("hand", phone=True, hand="ps-2")
    expect(page.get_by_role("heading", name="Hand 2")).to_be_visible()
    expect(page.get_by_role("link", name="Next hand")).to_have_count(0)
    with redrawn(page):
        page.keyboard.press("p")
    expect(page.get_by_role("heading", name="Hand 1")).to_be_visible()
    page.get_by_role("button", name="Flop").click()
    expect(page.locator(".rp-pots")).to_contain_text("Chances: Ana 80% · Ben 20%")
    assert layout_faults(page) == [f'"{MARKUP}" is cut short']  # a plate shortens a long name, and its tooltip has all
    page.locator(".rp-name", has_text="Ana").click()
    expect(page).to_have_url(re.compile(r"/players\?player="))


def test_the_evidence_file_opens_from_disk_at_its_step_and_keeps_names_as_text(app, tmp_path):
    file, requests = tmp_path / "hand.html", []
    dashboard = app.load(two_hands).open("hand", hand="ps-1", step=1)
    dashboard.get_by_role("button", name="Next step").click()
    with dashboard.expect_download() as download:
        dashboard.get_by_role("button", name="Download the replay and evidence").click()
    download.value.save_as(file)
    page = app.new_page()
    page.on("request", lambda request: requests.append(request.url))
    page.goto(file.as_uri())
    expect(page.locator(".rp-caption")).to_have_text("Ben posts the big blind of $2")
    page.get_by_role("button", name="Play or pause").click()
    expect(page.locator(".rp-board .rp-spades").first).to_be_visible()
    page.get_by_role("button", name="Result").click()
    expect(page.locator(".rp-kicker")).to_have_text([re.compile("Q♣"), re.compile("J♣")])
    expect(page.get_by_text(MARKUP, exact=True)).to_be_visible()
    expect(page.locator("img")).to_have_count(0)
    assert [url.partition("#")[0] for url in requests] == [file.as_uri()]

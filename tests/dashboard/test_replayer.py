import re

import pytest
from playwright.sync_api import expect
from support.browser import browser, dashboard, needs_browser
from support.cli import floorcall, write
from support.hands import deal, pokerstars_log

pytestmark = needs_browser
MARKUP = "<img src=x>*Cy*</script>"


@pytest.fixture(scope="module")
def database(tmp_path_factory):
    folder = tmp_path_factory.mktemp("replayer")
    first = deal({"Ana": 20, "Ben": 20, MARKUP: 20}, blinds=(1, 2), sign="$").fold(MARKUP).all_in("Ana", "Ben")
    first.showdown("As Kd 8c 4h 2s", Ana="Ah Qc", Ben="Ad Jc").win("Ben")
    second = deal({"Ben": 40, MARKUP: 20}, seats=(2, 3), blinds=(1, 2), sign="$", button="Ben", number=2)
    log = write(folder / "log.txt", pokerstars_log([first, second.fold("Ben").win(MARKUP)]))
    assert floorcall("audit", log, "--db", folder / "db").status == 1
    return folder / "db"


@pytest.fixture(scope="module")
def address(database):
    with dashboard(database) as served:
        yield served


@pytest.fixture(scope="module")
def chromium():
    with browser() as launched:
        yield launched


@pytest.fixture
def page(chromium):
    page, errors = chromium.new_page(), []
    page.on("pageerror", lambda error: errors.append(error))
    yield page
    page.close()
    assert not errors


def test_find_a_hand_step_through_it_and_on_to_the_next(page, address):
    page.goto(f"{address}/disputes")
    page.get_by_text("All-in", exact=True).click()
    expect(page.get_by_text("1 hand found.")).to_be_visible()
    page.get_by_role("link", name="Replay hand 1").click()

    caption = page.locator(".rp-caption")
    expect(caption).to_have_text("Ben is paid $40")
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

    page.get_by_role("button", name="Next hand").click()
    expect(caption).to_have_text("2 players are dealt in")
    expect(page.locator(".rp-name")).to_have_text(["Ben", MARKUP])
    expect(page.locator("img[src=x]")).to_have_count(0)


def test_the_evidence_file_plays_from_disk_and_keeps_names_as_text(page, database, tmp_path):
    file, requests = tmp_path / "hand.html", []
    assert floorcall("replay", "1", "--out", file, "--db", database).status == 0
    page.on("request", lambda request: requests.append(request.url))
    page.goto(f"{file.as_uri()}#step=2")
    expect(page.locator(".rp-caption")).to_have_text("Ben posts the big blind of $2")
    page.get_by_role("button", name="Play or pause").click()
    expect(page.locator(".rp-board .rp-spades").first).to_be_visible()
    page.get_by_role("button", name="Result").click()
    expect(page.locator(".rp-kicker")).to_have_text([re.compile("Q♣"), re.compile("J♣")])
    expect(page.locator(".rp-name").last).to_have_text(MARKUP)
    expect(page.locator("img")).to_have_count(0)
    assert [url.partition("#")[0] for url in requests] == [file.as_uri()]

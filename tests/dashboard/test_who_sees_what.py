"""What reaches the browser of a player, an old invitation and a visitor.

The pages, tabs, downloads and routes are discovered, so a new one is covered too.
"""

import re
from dataclasses import fields
from datetime import timedelta
from urllib.parse import parse_qsl, urljoin, urlsplit

import pytest
from playwright.sync_api import expect
from support.browser import assert_reads_well, follow, press, redrawn, settle
from support.cli import floorcall, log_of, night, write
from support.clicking import outcome
from support.hands import START, deal
from support.seasons import SEASON, league, live, ok

from auditor.league.actions.keeping import keep_ruling
from auditor.league.opening import change_league, open_league
from auditor.live.answer import judge
from auditor.live.passing_on import Case
from auditor.password import set_password
from auditor.service.invitation import replace_invitation
from auditor.service.settings import change_settings, read_settings
from auditor.views.scoreboard import Scoreboard
from dashboard.night.steps import TITLES as STEPS
from dashboard.server.serving import ROUTES
from dashboard.widgets import TITLES, address

PASSWORD = "correct horse"
PUBLIC = "https://poker.example.org"
NEVER_SHOWN = re.compile(rb"(?<![A-Za-z0-9])[QJ](h(?![A-Za-z0-9])|\xe2\x99\xa5|\\u2665)")
SUMS = (3719, 7438, 86531, 4173, 12519, 8346, 2961)  # the blinds, a stack, the buy-in, the prize, its net, the pizza
# Any sum in dollars, and these with no sign, also in hundredths. A hyphen marks one of Streamlit's random ids.
_WRITTEN, _BARE = "|".join(f"{each:,}" for each in SUMS), "|".join(map(str, SUMS))
MONEY = re.compile(rf"\$\d+,\d{{3}}|{_WRITTEN}|(?<![\w.-])({_BARE})(00)?(?![\w-])".encode())
DAY = START.date()


def with_secrets(database):
    """A cash game in dollars, in which Ana never shows her cards, and a live tournament for money."""
    terms = 'points = [3, 2, 1]\ncurrency = "USD"\nbuy_in = 4173\npayout_percent = [100]'
    league(terms, season=SEASON.replace("2025-01-01", "2000-01-01").replace("2025-06-30", "2099-01-01"))
    stacks, hands = dict.fromkeys(("Ana", "Ben", "Cy"), 86531), []
    for number, cards, (button, *blinds) in ((1, "Qh Jh", ("Cy", "Ana", "Ben")), (2, "Qh Qh", ("Ana", "Ben", "Cy"))):
        time = START + timedelta(minutes=number)
        hand = deal(stacks, blinds=(3719, 7438), sign="$", button=button, number=number, time=time)
        hands.append(hand.dealt("Ana", cards).raise_to(button, 20000).fold(*blinds).win(button))
        stacks = hand.stacks
    floorcall("audit", write("cash.txt", log_of(hands)))
    ok("dispute", "1", "--note", "Ben is owed $3,719")
    earlier = str(DAY - timedelta(days=7))
    live(earlier, "Ben Cy Ana")
    ok("post", earlier)
    ok("expense", "Cy", "2961", "--for", "pizza", "--game", earlier, "--accept")
    case = Case(text="Blinds 3719 7438\nAna 86531, Ben 86531\nAna calls", book="tda")
    with change_league() as opened:
        keep_ruling(opened, DAY, judge(case.text, case.rules, "hand").words, case)
    set_password(database, PASSWORD)
    replace_invitation(database)


class Tab:
    """Records all that the server sends it."""

    def __init__(self, app, query=""):
        self.page, self.received, self.files, self.writable = app.new_page(), [], [], []
        self.page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: self.received.append(frame)))
        self.page.goto(f"{app.address}/{query}")
        settle(self.page)
        self.main = self.page.get_by_test_id("stMain")

    def read(self, to):
        """Opens the address, takes its downloads, and returns the links on it."""
        follow(self.page, to)
        if self.page.locator('[class*="st-key-act-"] button:enabled').count():
            self.writable.append(to)
        for button in self.main.get_by_role("button", name=re.compile("Download")).all():
            with self.page.expect_download() as download:
                button.click()
            self.received.append(download.value.path().read_bytes())
            self.files += [download.value.url] if download.value.url.startswith("http") else []
        links = self.main.locator("a[href^='./'], a[href^='?']")
        return [_local(urljoin(self.page.url, href)) for href in links.evaluate_all("all => all.map(a => a.href)")]

    def crawl(self):
        """One address of each kind, starting from every page and every step of a night."""
        waiting = [address(name)[2:] for name in TITLES] + [f"?step={step}" for step in (*STEPS, "details")]
        seen = {}
        for to in waiting:
            if _kind(to) not in seen:
                seen[_kind(to)] = to
                waiting += self.read(to)
        return list(seen.values())

    def revisit(self, addresses):
        """A page that turns the visitor away has no tabs to look at."""
        closed = set()
        for to in addresses:
            if urlsplit(to).path not in closed:
                self.read(to)
                if self.main.locator("h1").inner_text() in ("For the league's players", "Sign in"):
                    closed.add(urlsplit(to).path)

    def found(self, secret):
        return {match.group() for data in self.received for match in secret.finditer(data)}


def _local(url):
    return urlsplit(url)._replace(scheme="", netloc="").geturl().removeprefix("/")


def _kind(to):
    query = dict(parse_qsl(urlsplit(to).query))
    step = query.get("step", "")
    about = frozenset(query.keys() & {"player", "kept"})
    return urlsplit(to).path, query.get("tab"), step.isalpha() and step, query.get("hand"), about


def stored(app):
    return {path: path.read_bytes() for path in app.database.parent.iterdir() if path.is_file()}


def test_nothing_kept_from_a_player_an_old_invitation_or_a_visitor_reaches_them(app):
    app.load(with_secrets)
    settings = change_settings(app.database, hidden="money", players_take_part=True)
    tab = Tab(app, f"?invitation={settings.invitation}")
    assert tab.page.url == f"{app.address}/"
    assert settings.invitation not in tab.page.evaluate("document.cookie")
    everywhere = tab.crawl()
    assert len(everywhere) > len(TITLES) + len(STEPS)
    assert "send" in tab.writable
    assert any(to.startswith("live?kept=") for to in everywhere)
    assert tab.found(MONEY) >= {b"$86,531", b"$4,173", b"$2,961"}
    assert not tab.found(NEVER_SHOWN)
    assert not tab.found(re.compile(re.escape(settings.cookie_key).encode()))
    tab.read("?step=share")
    report = tab.files[-1]
    assert tab.page.request.get(report).status == 200

    tab.read("send")
    tab.page.get_by_role("textbox", name="Your name").fill("Ben")
    log = {"name": "ben.txt", "mimeType": "text/plain", "buffer": log_of(night(2)).encode()}
    with tab.page.expect_response(re.compile("upload_file")):
        tab.page.locator("input[type=file]").set_input_files(log)

    replace_invitation(app.database)
    before = stored(app)
    with redrawn(tab.page):
        press(tab.page, "Send the log")
    expect(outcome(tab.page)).to_contain_text("invitation")
    assert tab.page.request.get(report).status == 403
    open_to_players, tab.writable = tab.writable, []
    tab.received.clear()
    tab.revisit(everywhere)
    for route in ROUTES:
        for method in route.methods:
            answer = tab.page.request.fetch(app.address + route.path, method=method)
            assert "set-cookie" not in answer.headers
            tab.received.append(answer.body())
    tab.read("league")
    expect(tab.main).to_contain_text("Your invitation link no longer works")
    expect(tab.main.locator("tbody tr").first).to_contain_text("Ben")
    assert not tab.found(MONEY) | tab.found(NEVER_SHOWN)
    assert not tab.found(re.compile(re.escape(read_settings(app.database).invitation).encode()))
    assert stored(app) == before

    change_settings(app.database, hidden="nothing")
    for to in open_to_players:
        tab.read(to)
    assert tab.writable == []

    change_settings(app.database, hidden="league")
    tab.page.context.clear_cookies()
    tab = Tab(app, f"?invitation={settings.invitation}")
    expect(tab.main).to_contain_text("Ask the organiser for the link or its QR code")
    assert_reads_well(tab.page)
    tab.revisit(everywhere)
    assert tab.writable == []
    assert not tab.found(re.compile(rb"\b(Ana|Ben|Ours|Spring)\b")) | tab.found(MONEY)


def test_the_organiser_invites_the_players_and_their_links_open(app):
    app.load(with_secrets)
    with open_league() as opened:
        key = opened.find_hand("1")["hand"]
    page = app.open("hand", hand=key)
    page.get_by_role("link", name="Link to this step").click()
    expect(page.get_by_text("Only this computer can open this link")).to_be_visible()
    expect(page.get_by_role("button", name="Download the replay")).to_be_focused()

    follow(page, "settings?tab=sharing")
    page.get_by_role("textbox", name="The organiser's password").fill(PASSWORD)
    press(page, "Sign in")
    page.get_by_role("textbox", name="Public address").fill(f"{PUBLIC}/")
    page.get_by_text("Nothing", exact=True).click()
    press(page, "Save")
    expect(page.get_by_role("img", name="The invitation link as a QR code")).to_be_visible()
    old = read_settings(app.database).invitation
    settle(page)
    press(page, "Replace the link")
    with redrawn(page):
        press(page, "Replace it")
    expect(outcome(page)).to_contain_text("The old link no longer works")
    new = read_settings(app.database).invitation
    assert new != old
    expect(page.get_by_test_id("stCode")).to_have_text(f"{PUBLIC}/?invitation={new}")
    with page.expect_download() as code:
        press(page, "Download the QR code")
    assert code.value.path().read_bytes().startswith(b"\x89PNG")

    follow(page, "?step=share")
    expect(page.get_by_test_id("stCode")).to_contain_text(f"{PUBLIC}/?night={DAY}&invitation={new}")
    follow(page, f"hand?hand={key}&step=2")
    link = page.get_by_role("link", name="Link to this step").get_attribute("href")
    assert link == f"{PUBLIC}/hand?hand={key}&invitation={new}&step=2"

    page.context.clear_cookies()
    phone = app.new_page(phone=True)
    phone.goto(link.replace(PUBLIC, app.address))
    expect(phone.get_by_role("slider")).to_have_value("2")
    assert phone.url == f"{app.address}/hand?hand={key}&step=2"


@pytest.mark.parametrize("kind", ["cash", "tournament"])
def test_the_scoreboard_keeps_places_and_points_and_no_amount(app, kind):
    app.load(with_secrets)
    with open_league() as whole:
        full, bare = (next(one for one in each.results() if one.kind == kind) for each in (whole, Scoreboard(whole)))

    def scores(result):
        return {player.person: (player.place, player.points) for player in result.players}

    def amounts(result):
        values = [getattr(each, field.name) for each in (result, *result.players) for field in fields(each)]
        return [value for value in values if isinstance(value, int) and abs(value) >= 100]

    assert scores(bare) == scores(full)
    assert amounts(full)
    assert not amounts(bare)
    assert not MONEY.search(repr(bare).encode())

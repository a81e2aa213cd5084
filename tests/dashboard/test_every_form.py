"""Submits every form twice. The forms are found by walking the pages, so a new one is tried without being listed."""

import json
import re
from datetime import UTC, datetime
from urllib.parse import parse_qs, urlsplit

from playwright.sync_api import expect
from streamlit.proto.BackMsg_pb2 import BackMsg
from support.browser import follow, redrawn, settle
from support.cli import floorcall, write
from support.clicking import choose, click_twice
from support.games import Night
from support.seasons import league, live, ok, tournament

from auditor.store.database import reading
from dashboard.night.steps import TITLES as STEPS

ACTS = '[data-testid="stMain"] [class*="st-key-act-"] button:enabled:not(.st-key-steps *, .st-key-outcome *)'
ASKED = '[role="dialog"] .st-key-act-yes button'
MISTAKES = '[class*="st-key-mistake-"]'
UNFOLD = """async button => {
  const fold = button.closest("details");
  if (!fold) return;
  if (!fold.open) fold.querySelector("summary").click();
  do await new Promise(done => setTimeout(done, 50));
  while (!fold.open || fold.getAnimations().length || fold.scrollHeight > fold.offsetHeight + 2);
}"""
PARTS = ("tab", "step")  # the parameters that choose what a page shows, rather than whom or what it is about


def busy_league(_):
    """A posted night with an expense and a payment, and a later one with a fault and open questions."""
    league('currency = "USD"\nbuy_in = 20\npayout_percent = [100]\npoints = [3, 1]')
    live("2025-02-07", "Ana Ben Cy Di")
    ok("expense", "Ben", "8", "--for", "pizza")
    ok("post")
    ok("paid", "Cy", "Ana", "5")
    floorcall("audit", tournament("2025-02-14", "Ana Ben Cy Di"))
    night = Night()
    night.time = night.entries[0] = datetime(2025, 2, 21, 20, tzinfo=UTC)
    floorcall("audit", write("open.txt", night.play(2).change(Ana=-200).play().stars))


def journal(app):
    with reading(app.database) as database:
        return database.column("SELECT body FROM journal ORDER BY entry")


def stamps(app):
    return {path: path.stat().st_mtime_ns for path in app.database.parent.iterdir() if path.is_file()}


def is_press(frame):
    return any(widget.trigger_value for widget in BackMsg.FromString(frame).rerun_script.widget_states.widgets)


class Tab:
    """It counts the presses that reach the server."""

    def __init__(self, app):
        self.page = app.new_page()
        with self.page.expect_websocket() as opening:
            self.page.goto(app.address)
        self._presses = []
        opening.value.on("framesent", lambda frame: self._presses.append(is_press(frame)))
        settle(self.page)

    def show(self, address):
        follow(self.page, address.split("/", 3)[3])

    def click_twice(self, target):
        self._presses.clear()
        with redrawn(self.page):
            click_twice(target)
        assert sum(self._presses) == 1, f"{self.page.url}: the second click pressed something"


def kind_of(address):
    parts = urlsplit(address)
    query = parse_qs(parts.query)
    subjects = sorted(query.keys() & {"hand", "player"})
    return parts.path, *(subjects or [tuple(query.get(name, ())) for name in PARTS])


def find_forms(tab, start):
    """Each button that writes, by its label, with the first address at which it was seen."""
    page, waiting, seen, found = tab.page, list(start), set(), {}
    while waiting:
        address = waiting.pop(0)
        if kind_of(address) in seen:
            continue
        seen.add(kind_of(address))
        tab.show(address)
        for label in page.locator(ACTS).all_text_contents():
            found.setdefault((urlsplit(address).path, label), address)
        waiting += page.locator('[data-testid="stMain"] a[href]').evaluate_all(
            "links => links.filter(link => link.origin === location.origin).map(link => link.href)"
        )
    return found


def fill_in_what_is_missing(page):
    """A refused form says which of its fields it needs."""
    keys = [re.search(r"st-key-mistake-(\S+)", each.get_attribute("class"))[1] for each in page.locator(MISTAKES).all()]
    for index, key in enumerate(keys):
        field = page.locator(f".st-key-{key}").locator("input:visible, textarea:visible").first
        if not field.count():
            continue
        if field.get_attribute("role") == "combobox":
            choose(field, index)
            field.blur()
        elif field.get_attribute("type") not in ("radio", "checkbox", "file"):
            field.fill("12")
            field.blur()
    return bool(keys)


def submit_twice(tab, label):
    page = tab.page
    target = page.locator(ACTS).filter(has_text=re.compile(f"^{re.escape(label)}$")).first
    target.evaluate(UNFOLD)
    tab.click_twice(target)
    if fill_in_what_is_missing(page):
        tab.click_twice(target)
    while page.locator(ASKED).count():
        tab.click_twice(page.locator(ASKED))


def test_no_form_acts_twice_on_a_double_click(app):
    tab = Tab(app.load(busy_league))
    before = journal(app)
    menu = tab.page.get_by_test_id("stTopNavLink").evaluate_all("links => links.map(link => link.href)")
    steps = [f"{app.address}/?night=2025-02-14&step={step}" for step in (*STEPS, "details")]
    forms = find_forms(tab, [*menu, *steps])
    assert journal(app) == before, "looking at the pages changed something"

    acted, loaded = [], stamps(app)
    for (_, label), address in forms.items():
        print(address, label)  # shown if it fails
        if stamps(app) != loaded:  # or the server would work everything out again
            loaded = stamps(app.load(busy_league))
        tab.show(address)
        submit_twice(tab, label)
        added = journal(app)[len(before) :]
        kinds = [json.loads(body)["type"] for body in added]
        assert kinds.count("undoable") <= 1, f"{label} was done twice"
        assert len(set(added)) == len(added), f"{label} stored something twice"
        if added:
            said = tab.page.locator(".st-key-outcome")
            expect(said, f"{label} said nothing").to_be_visible()
            expect(said, f"{label} was undone by the second click").not_to_contain_text("Undone")
            acted.append(label)
    assert len(acted) >= 10, acted

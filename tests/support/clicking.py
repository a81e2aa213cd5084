"""Using a form in the browser."""

import time
from contextlib import suppress

from playwright.sync_api import TimeoutError as TimedOut


def button(page, label):
    return page.get_by_role("button", name=label, exact=True)


def outcome(page):
    """What the last act said."""
    return page.locator(".st-key-outcome, .st-key-refused").last


def choose(box, option):
    """The option is a name or a position. A list closes if the page is still scrolling, and is then opened again."""
    page = box.page
    is_name = isinstance(option, str)
    wanted = page.get_by_role("option", name=option, exact=True) if is_name else page.get_by_role("option").nth(option)
    box.hover()
    for _ in range(6):
        if box.get_attribute("aria-expanded") != "true":
            box.click()
        with suppress(TimedOut):
            wanted.click(timeout=5000)
            return
    wanted.click()


def click_twice(target):
    """The second click lands on the same spot, whatever is there by then.

    The clicks are stamped 250 ms apart, as a mouse would stamp them however busy the computer is.
    """
    page = target.page
    page.evaluate("device.pause()")
    target.hover()
    box = target.bounding_box()
    click = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2, "button": "left", "clickCount": 1}
    mouse = page.context.new_cdp_session(page)
    started = time.time()
    for moment in (started, started + 0.25):
        time.sleep(max(moment - time.time(), 0))
        for kind in ("mousePressed", "mouseReleased"):
            mouse.send("Input.dispatchMouseEvent", click | {"type": kind, "timestamp": moment})
    mouse.detach()

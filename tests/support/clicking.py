"""Using a form in the browser."""


def button(page, label):
    return page.get_by_role("button", name=label, exact=True)


def outcome(page):
    """What the last act said."""
    return page.locator(".st-key-outcome, .st-key-refused").last


def choose(box, option):
    box.click()
    box.page.get_by_role("option", name=option, exact=True).click()


def click_twice(target):
    """The second click lands 250 ms later on the same spot, whatever is there by then."""
    page = target.page
    target.hover()
    for pause in (250, 0):
        page.mouse.down()
        page.mouse.up()
        page.wait_for_timeout(pause)

"""The inbox's title in the menu."""

from contextlib import suppress

from auditor.errors import FloorcallError
from auditor.intake.inbox.items import read_inbox
from dashboard.forms.watching import tables_waiting
from dashboard.session import query
from dashboard.upgrading import is_up_to_date

_inbox = query(read_inbox)


def inbox_title() -> str:
    waiting = 0
    with suppress(FloorcallError):  # the page itself tells of it, and the menu is the way to Settings
        waiting = sum(not each.answer for each in _inbox()) if is_up_to_date() else 0
        waiting += len(tables_waiting())
    return f"Inbox ({waiting})" if waiting else "Inbox"

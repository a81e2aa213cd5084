"""Shows how far the update of an older release's league has come, in the place of any page."""

import threading
from concurrent.futures import Future, ThreadPoolExecutor, wait
from pathlib import Path

import streamlit as st

from auditor.store.database import as_it_is, database_path
from auditor.store.formats import this_edition
from dashboard.server.background import see_through


class _Upgrade:
    """On a thread of its own, so that a reload does not start it over. Every tab waits for the same one."""

    def __init__(self, database: Path) -> None:
        self.done = self.total = 0
        self.future: Future[None] = ThreadPoolExecutor(1).submit(self._run, database)
        see_through(threading.Thread(target=wait, args=([self.future],)))

    def _run(self, database: Path) -> None:
        with as_it_is(database, write=False) as opened:
            if opened.edition() == this_edition():
                return
        from auditor.intake.upgrading import upgrade  # brings in the whole audit

        self.total = 1
        upgrade(database, self._advance)

    def _advance(self, done: int, total: int) -> None:
        self.done, self.total = done, max(total, 1)


_UPGRADES: dict[Path, _Upgrade] = {}
_STARTING = threading.Lock()


def _upgrade_of(database: Path) -> _Upgrade:
    with _STARTING:
        if database not in _UPGRADES:
            _UPGRADES[database] = _Upgrade(database)
        return _UPGRADES[database]


def is_up_to_date() -> bool:
    """For the menu, which is drawn first, and must not wait for an update by reading the league."""
    future = _upgrade_of(database_path()).future
    return bool(wait([future], 0.3).done) and not future.exception()


def wait_for_upgrade() -> None:
    database = database_path()
    upgrade = _upgrade_of(database)
    slot = st.empty()
    while wait([upgrade.future], 0.3).not_done:
        if upgrade.total:
            with slot.container():
                st.title("Updating your league")
                st.write(
                    "This version of floorcall checks your nights again, once. Posted results stand, "
                    "and a copy of the league as it was is kept."
                )
                st.progress(min(upgrade.done / upgrade.total, 1.0), f"Checked {upgrade.done:,} hands")
    slot.empty()
    if error := upgrade.future.exception():
        _UPGRADES.pop(database, None)  # so that a reload tries again
        raise error

"""Work on threads of its own, which a stop waits for."""

import logging
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from weakref import WeakSet

from auditor.errors import FloorcallError

# Given the database, it works until the event is set, and then returns as soon as its write is done.
Job = Callable[[Path, threading.Event], object]

_RETRY_AFTER = 10  # seconds
_log = logging.getLogger(__name__)
_threads: WeakSet[threading.Thread] = WeakSet()
_starting = threading.Lock()
_failing: set[Job] = set()


def see_through(thread: threading.Thread) -> None:
    """Starts it. The server does not exit before it has ended."""
    with _starting:
        thread.start()
        _threads.add(thread)


def is_healthy() -> bool:
    return not _failing


@contextmanager
def running(jobs: Sequence[Job], database: Path) -> Iterator[None]:
    stop = threading.Event()
    for job in jobs:
        see_through(threading.Thread(target=_keep_running, args=(job, database, stop)))
    try:
        yield
    finally:
        stop.set()
        while unfinished := _unfinished():
            unfinished[0].join()


def _unfinished() -> list[threading.Thread]:
    with _starting:
        return [thread for thread in _threads if thread.is_alive()]


def _keep_running(job: Job, database: Path, stop: threading.Event) -> None:
    while not stop.is_set():
        try:
            job(database, stop)
            return
        except Exception as error:
            _log.error("Background work failed: %s", error, exc_info=not isinstance(error, FloorcallError))
        _failing.add(job)
        stop.wait(_RETRY_AFTER)
        _failing.discard(job)

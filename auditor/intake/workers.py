"""Runs tasks here or in a pool of processes. Either way the results come in the tasks' order."""

import gc
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

from auditor.errors import FloorcallError
from auditor.startup import keep_pandas_out

Label = TypeVar("Label")
Result = TypeVar("Result")
_TASKS_AHEAD = 12  # for each worker: enough to keep it busy while this process writes


def in_order(
    work: Callable[..., Result], tasks: Iterable[tuple[Label, tuple[Any, ...]]], jobs: int
) -> Iterator[tuple[Label, Result]]:
    """Each task is a label, which stays in this process, and the arguments for `work`."""
    if jobs == 1:
        yield from ((label, work(*arguments)) for label, arguments in tasks)
        return
    import multiprocessing
    from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor

    # A fork would copy DuckDB's threads and locks.
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _prepare_worker)
    running: deque[tuple[Label, Future[Result]]] = deque()
    try:
        for label, arguments in tasks:
            running.append((label, pool.submit(work, *arguments)))
            while running and (len(running) > _TASKS_AHEAD * jobs or running[0][1].done()):
                label, future = running.popleft()
                yield label, future.result()
        yield from ((label, future.result()) for label, future in running)
    except BrokenExecutor:
        raise FloorcallError("A worker process was stopped. Nothing stored is lost: run the audit again.") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _prepare_worker() -> None:
    keep_pandas_out()
    gc.set_threshold(200_000)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    import multiprocessing

    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)

"""Runs tasks here or in worker processes. Either way the results come in the tasks' order.

Each worker has a pipe of its own. The pools of loky and of the standard library share one, so a worker that is killed
while it answers leaves them waiting for ever; and loky's workers outlive a killed parent. See test_workers.py.
"""

import os
import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from queue import SimpleQueue
from typing import Any, Generic, Self, TypeVar

from auditor.errors import FloorcallError
from auditor.startup import collect_seldom, keep_pandas_out

Label = TypeVar("Label")
Result = TypeVar("Result")
_TASKS_AHEAD = 8  # for each worker: enough to keep it busy while this process writes
_BYTES_WORTH_WORKERS = 8 * 2**20
_MOST_UNASKED = 4  # each takes memory, and the one writer could not keep up with many more


class Workers(Generic[Result]):
    def __init__(self, work: Callable[..., Result], jobs: int | None) -> None:
        """With no number of `jobs`, the cores are used once there is enough work."""
        self._work = work
        self._jobs = jobs
        self._expected = 0
        self._processes: list[Any] = []
        self._idle: SimpleQueue[Any] = SimpleQueue()  # the pipes of the workers that have no task

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def stop(self) -> None:
        """Any later tasks are run here."""
        while self._processes:
            process = self._processes.pop()
            process.kill()  # it holds nothing that needs saving
            process.join()
        self._jobs = 1

    def expect(self, size: int) -> None:
        """Notes that many bytes of logs to come. The workers start now, and so are ready when the logs are."""
        self._expected += size
        if self._jobs is None and self._expected > _BYTES_WORTH_WORKERS:
            self._jobs = min(os.cpu_count() or 1, _MOST_UNASKED)
        if self._jobs and self._jobs > 1 and not self._processes:
            import multiprocessing

            context = multiprocessing.get_context("spawn")  # a fork would copy DuckDB's threads and locks
            for _ in range(self._jobs):
                ours, theirs = context.Pipe()
                process = context.Process(target=_serve, args=(theirs,), daemon=True)
                with _ctrl_c_ignored(), theirs:
                    process.start()
                    self._processes.append(process)
                with suppress(OSError):  # its first task will tell that it has gone
                    ours.send(self._work)
                self._idle.put(ours)

    def in_order(self, tasks: Iterable[tuple[Label, tuple[Any, ...]]]) -> Iterator[tuple[Label, Result]]:
        """Each task is a label, which stays in this process, and the arguments for the work."""
        if not self._processes:
            yield from ((label, self._work(*arguments)) for label, arguments in tasks)
            return
        threads = ThreadPoolExecutor(len(self._processes))
        running: deque[tuple[Label, Future[Result]]] = deque()
        try:
            for label, arguments in tasks:
                running.append((label, threads.submit(self._hand_over, arguments)))
                while running and (len(running) > _TASKS_AHEAD * len(self._processes) or running[0][1].done()):
                    label, future = running.popleft()
                    yield label, future.result()
            yield from ((label, future.result()) for label, future in running)
        finally:
            threads.shutdown(wait=False, cancel_futures=True)

    def _hand_over(self, arguments: tuple[Any, ...]) -> Result:
        pipe = self._idle.get()
        try:
            pipe.send(arguments)
            answer: Result | Exception = pipe.recv()
        except (EOFError, OSError):
            raise FloorcallError(
                "A worker process was stopped.", advice="Nothing stored is lost: run the audit again."
            ) from None
        finally:
            self._idle.put(pipe)
        if isinstance(answer, Exception):
            raise answer
        return answer


@contextmanager
def _ctrl_c_ignored() -> Iterator[None]:
    """A process that is started meanwhile goes on ignoring it, so Ctrl-C is the parent's alone to handle."""
    try:
        before = signal.signal(signal.SIGINT, signal.SIG_IGN)
    except ValueError:  # only the main thread may say
        yield
        return
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)


def _serve(pipe: Any) -> None:
    keep_pandas_out()
    collect_seldom()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with suppress(EOFError, OSError):  # the parent has gone
        work = pipe.recv()
        while True:
            arguments = pipe.recv()
            try:
                answer = work(*arguments)
            except Exception as error:
                answer = error
            pipe.send(answer)

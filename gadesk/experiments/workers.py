"""Worker processes that can always be sent home, and never outlive the program."""

import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, CancelledError, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection, wait

MOST_WORKERS = 8
GRACE_SECONDS = 1.0

_stopped = threading.Event()  # Only ever set inside a worker.


def usual_count() -> int:
    return min(os.cpu_count() or 1, MOST_WORKERS)


class WorkerPool(ProcessPoolExecutor):
    """Python's own pool waits for ever if a worker dies part-way through sending a result."""

    def check_alive(self) -> None:
        if wait([each.sentinel for each in self._processes.values()], 0):
            raise BrokenExecutor

    def stop_workers(self) -> None:
        # With our end closed too, a half-sent result ends when the last worker does.
        self._result_queue._writer.close()  # type: ignore[attr-defined]
        self.shutdown(cancel_futures=True)


@contextmanager
def worker_pool(count: int | None = None) -> Iterator[WorkerPool]:
    # Spawned, because forking a program that has Qt's threads is not safe.
    context = multiprocessing.get_context("spawn")
    # The workers fill the cores already, and idle threads of numpy's would spin.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    lifeline, our_end = context.Pipe(duplex=False)
    pool = WorkerPool(count or usual_count(), context, _start_work, (lifeline,))
    try:
        yield pool
    finally:
        our_end.close()
        pool.stop_workers()
        lifeline.close()


def raise_if_stopped(*_: object) -> None:
    if _stopped.is_set():
        raise CancelledError


def _start_work(lifeline: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the program to deal with.
    if hasattr(os, "nice"):
        os.nice(5)  # So that the window gets a core first.
    threading.Thread(target=exit_when_cut, args=(lifeline, GRACE_SECONDS), daemon=True).start()


def exit_when_cut(lifeline: Connection, grace: float) -> None:
    """The pipe closes when the program says so, or dies for any reason."""
    with suppress(EOFError, OSError):
        lifeline.recv()
    _stopped.set()
    time.sleep(grace)
    os._exit(0)

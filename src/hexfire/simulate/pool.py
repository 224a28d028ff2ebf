"""The default executor: a process for each core, started in the same way on every system."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import Future, ProcessPoolExecutor
from typing import Any

MOST_WORKERS = 61  # all that Windows can wait on

_closed: list[Any] = []


def cores() -> int:
    allowed = getattr(os, "sched_getaffinity", None)
    return min(MOST_WORKERS, len(allowed(0)) if allowed else os.cpu_count() or 1)


class Pool(ProcessPoolExecutor):
    """Spawns its workers, since forking is unsafe in a server. They leave Ctrl-C to the parent."""

    def __init__(self, workers: int) -> None:
        context = multiprocessing.get_context("spawn")
        self._closed = context.Event()
        super().__init__(workers, context, _start_worker, (self._closed,))

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        self._closed.set()
        super().shutdown(wait, cancel_futures=True)

    def submit(self, fn: Callable[..., Any], /, *args: Any, **kwargs: Any) -> "Future[Any]":
        # This is where workers start. They inherit the mask, which covers them while they import.
        mask = getattr(signal, "pthread_sigmask", None)
        if mask is None:
            return super().submit(fn, *args, **kwargs)
        before = mask(signal.SIG_BLOCK, {signal.SIGINT})
        try:
            return super().submit(fn, *args, **kwargs)
        finally:
            mask(signal.SIG_SETMASK, before)


def abandoned() -> bool:
    """In a worker of a Pool, whether nobody is waiting for its work any longer."""
    return any(event.is_set() for event in _closed)


def _start_worker(closed: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _closed.append(closed)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # each worker has one core
    threading.Thread(target=_follow_parent, daemon=True).start()


def _follow_parent() -> None:
    """A worker whose parent was killed would otherwise wait for work for ever."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)

import gc
import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import contextmanager
from typing import TypeVar

import psutil

_MOST_PROCESSES, _ITEMS_AHEAD = 8, 3

T = TypeVar("T")
R = TypeVar("R")


def exit_with_parent() -> None:
    """End this child process when its parent ends, even if the parent is killed and cannot say so."""
    parent = multiprocessing.parent_process()
    assert parent is not None
    # Ctrl+C reaches every process of a terminal, and is the parent's to answer.
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def watch() -> None:
        parent.join()
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def yield_to_others() -> None:
    """Lower this process's priority, and so its children's, so that background work does not slow anybody's clicks."""
    psutil.Process().nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", None) or max(10, psutil.Process().nice()))


def most_processes() -> int:
    """How many processes one job may keep busy."""
    chosen = os.environ.get("TAXOAPP_PROCESSES", "")
    return int(chosen) if chosen.isdecimal() and int(chosen) else min(os.cpu_count() or 1, _MOST_PROCESSES)


def in_processes(work: Callable[[T], R], items: Iterable[T], processes: int) -> Generator[R, None, None]:
    """Like `map`. An item is asked for only when its turn is near."""
    if processes < 2:
        yield from map(work, items)
        return
    pool = ProcessPoolExecutor(processes, multiprocessing.get_context("spawn"), initializer=exit_with_parent)
    pending: deque[Future[R]] = deque()
    try:
        for item in items:
            pending.append(pool.submit(work, item))
            if len(pending) > _ITEMS_AHEAD * processes:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


@contextmanager
def collector_paused() -> Iterator[None]:
    """A corpus is millions of small lists that all stay alive, and the cycle collector would walk them for nothing."""
    was_running = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_running:
            gc.enable()

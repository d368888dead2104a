"""Running a parser in a process of its own, so that a file that hangs or crashes it costs only that file."""

from collections.abc import Callable
from contextlib import suppress
from multiprocessing import get_context
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any, TypeVar

import psutil

from pipeline import limits
from pipeline.errors import UserError
from pipeline.processes import exit_with_parent

_LOOK_SECONDS = 0.1

T = TypeVar("T")


class Isolation:
    """The process starts with the first call, and again after a call that cost it its life."""

    def __init__(self) -> None:
        self._running: tuple[BaseProcess, Connection] | None = None

    def call(self, seconds: float, function: Callable[..., T], *arguments: object) -> T:
        process, pipe = self._running = self._running or _start()
        try:
            pipe.send((function, arguments))
            # Counted in looks, since a laptop that sleeps must not run out the time.
            for _ in range(round(seconds / _LOOK_SECONDS)):
                if pipe.poll(_LOOK_SECONDS):
                    return pipe.recv()
                if psutil.Process(process.pid).memory_info().rss > limits.READER_BYTES:
                    cause = f"needs more than {limits.READER_BYTES // limits.MEGABYTE:,} MB of memory to read"
                    break
            else:
                cause = f"could not be read within {seconds:.0f} seconds"
        except (EOFError, OSError, psutil.Error):
            cause = "crashed the program that reads its format"
        self.close()
        raise UserError(f"{cause}; it may be damaged, so save it again or as text")

    def close(self) -> None:
        if self._running:
            (process, pipe), self._running = self._running, None
            process.kill()
            process.join()
            pipe.close()


def _start() -> tuple[BaseProcess, Any]:
    context = get_context("spawn")
    ours, theirs = context.Pipe()
    process = context.Process(target=_serve, args=[theirs], daemon=True)
    process.start()
    theirs.close()
    return process, ours


def _serve(pipe: Connection) -> None:
    exit_with_parent()
    with suppress(EOFError):
        while True:
            function, arguments = pipe.recv()
            pipe.send(function(*arguments))

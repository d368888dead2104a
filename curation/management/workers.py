"""Worker processes: one for each queue, started again when one dies."""

import multiprocessing
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from multiprocessing.process import BaseProcess

import django
from django.conf import settings
from django.core.management import call_command

from pipeline.processes import exit_with_parent

_POLL_SECONDS = 0.25
_RESTART_SECONDS = 1


@contextmanager
def running_workers() -> Iterator[None]:
    """Workers run until the block ends. SIGTERM ends it as Ctrl+C does."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    processes = {queue: _start(queue) for queue in settings.TASKS["default"]["QUEUES"]}
    stopping = threading.Event()

    def supervise() -> None:
        while not stopping.wait(_RESTART_SECONDS):
            processes.update({queue: _start(queue) for queue, each in processes.items() if not each.is_alive()})

    supervisor = threading.Thread(target=supervise, daemon=True)
    supervisor.start()
    try:
        yield
    except KeyboardInterrupt:
        pass
    finally:
        stopping.set()
        supervisor.join()
        for process in processes.values():
            process.kill()
            process.join()


def _start(queue: str) -> BaseProcess:
    process = multiprocessing.get_context("spawn").Process(target=_work, args=[queue], name=f"worker ({queue})")
    process.start()
    return process


def _work(queue: str) -> None:
    exit_with_parent()
    django.setup()
    call_command("db_worker", queue_name=queue, interval=_POLL_SECONDS, startup_delay=False, verbosity=0)

"""Worker processes: one for each queue, started again when one dies, and watched for jobs that they have dropped."""

import logging
import multiprocessing
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from multiprocessing.process import BaseProcess

import django
from django.conf import settings
from django.core.management import call_command
from django.db import close_old_connections

from pipeline.processes import exit_with_parent, yield_to_others

_POLL_SECONDS = 0.25
_ROUND_SECONDS = 1

logger = logging.getLogger(__name__)


@contextmanager
def running_workers() -> Iterator[None]:
    """Workers run until the block ends."""
    # Here, because a new process imports this module before Django is set up.
    from curation.management.upkeep import Upkeep

    logging.getLogger("curation").setLevel(logging.INFO)
    processes = {queue: _start(queue) for queue in settings.TASKS["default"]["QUEUES"]}
    stopping, starting, upkeep = threading.Event(), threading.Lock(), Upkeep()

    def supervise() -> None:
        while not stopping.wait(_ROUND_SECONDS):
            for queue, process in processes.items():
                with starting:
                    if not process.is_alive() and not stopping.is_set():
                        logger.warning("The %s ended with code %s, and starts again", process.name, process.exitcode)
                        processes[queue] = _start(queue)
            try:
                close_old_connections()
                upkeep.round()
            except Exception as error:
                logger.warning("Jobs can't be checked just now: %s", error)

    threading.Thread(target=supervise, daemon=True).start()
    try:
        yield
    finally:
        # Not a join, since the supervisor may be waiting for the database.
        with starting:
            stopping.set()
        for process in processes.values():
            process.kill()
            process.join()


def _start(queue: str) -> BaseProcess:
    process = multiprocessing.get_context("spawn").Process(target=_work, args=[queue], name=f"worker ({queue})")
    process.start()
    return process


def _work(queue: str) -> None:
    exit_with_parent()
    yield_to_others()
    django.setup()
    logging.getLogger("curation").setLevel(logging.INFO)
    import curation.tasks  # noqa: F401  Now, so that the first job does not wait for the imports.

    try:
        if settings.REDIS_URL:
            from curation.management.redis_worker import work

            work(queue)
        else:
            call_command("db_worker", queue_name=queue, interval=_POLL_SECONDS, startup_delay=False, verbosity=0)
    except Exception as error:
        logger.warning("The worker (%s) has lost its queue: %s", queue, error)


@contextmanager
def until_interrupted() -> Iterator[None]:
    """Ctrl+C or SIGTERM ends the block quietly."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        yield

"""The life of a background job: claimed once, kept alive by a heartbeat, and always left with a reason if it fails."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

from django.db import Error, InterfaceError, OperationalError, connection, transaction
from django.db.models import QuerySet
from django.utils import timezone

from curation.models import Job, JobState, StagedJob
from pipeline.errors import UserError
from pipeline.progress import silent

_HEARTBEAT_SECONDS = 1
_SECONDS_BETWEEN_REPORTS = 0.5

logger = logging.getLogger(__name__)
J = TypeVar("J", bound=Job)


class Stopped(Exception):
    """The job was cancelled, or handed to another worker, while it ran."""


def while_running(job: J) -> QuerySet[J]:
    """The job's row if this worker still has it. Updating through this can't bring a cancelled job back."""
    return type(job)._default_manager.filter(pk=job.pk, state=JobState.RUNNING, attempt=job.attempt)


@contextmanager
def still_mine(job: Job) -> Iterator[None]:
    """A transaction that a worker given up for dead can't make, so that its rows never mix with its successor's."""
    with transaction.atomic():
        if not while_running(job).update(heartbeat=timezone.now()):
            raise Stopped
        yield


def perform(job: J, work: Callable[[J], None]) -> None:
    """Do the work, unless the job was cancelled or another worker has it. It must be safe to do again."""
    waiting = type(job)._default_manager.filter(pk=job.pk, state=JobState.WAITING, attempt=job.attempt)
    now, began = timezone.now(), time.monotonic()
    if not waiting.update(state=JobState.RUNNING, attempt=job.attempt + 1, error="", started=now, heartbeat=now):
        return
    job.attempt += 1
    logger.info("%s started (attempt %d)", job.log_name, job.attempt)
    try:
        with heartbeat(job):
            work(job)
        end(while_running(job), JobState.FINISHED)
        logger.info("%s finished in %.1f s", job.log_name, time.monotonic() - began)
    except Stopped:
        logger.info("%s was stopped", job.log_name)
    except UserError as error:
        logger.info("%s failed: %s", job.log_name, error)
        end(while_running(job), JobState.FAILED, str(error))
    except (OperationalError, InterfaceError) as error:
        _leave(job, f"The database could not be reached or written to ({_first_line(error)}). Is the disk full?")
    except BrokenExecutor:
        _leave(job, "One of its processes was ended, perhaps for lack of memory.")
    except Exception as error:
        logger.exception("%s crashed", job.log_name)
        cause = f"It stopped on an unexpected fault ({type(error).__name__}). The server's log has the details."
        end(while_running(job), JobState.FAILED, cause)
    except (KeyboardInterrupt, SystemExit):
        end(while_running(job), JobState.FAILED, "It was interrupted. Start it again.")
        raise


def end(jobs: QuerySet[J], state: JobState, error: str = "") -> bool:
    return bool(jobs.update(state=state, error=error, ended=timezone.now()))


def reporter(job: StagedJob, listener: Callable[[Any, float], None] = silent) -> Callable[[str, float], None]:
    """Writes the job's `stage` and `stage_done` now and then, and so learns when it has been cancelled."""
    shown, reported = "", 0.0

    def report(stage: str, done: float) -> None:
        nonlocal shown, reported
        listener(stage, done)
        if stage != shown or time.monotonic() - reported > _SECONDS_BETWEEN_REPORTS:
            shown, reported = stage, time.monotonic()
            if not while_running(job).update(stage=stage, stage_done=done):
                raise Stopped

    return report


@contextmanager
def heartbeat(job: Job) -> Iterator[None]:
    done = threading.Event()

    def beat() -> None:
        while not done.wait(_HEARTBEAT_SECONDS):
            try:
                while_running(job).update(heartbeat=timezone.now())
            except Error:
                # One missed beat is harmless, and the work itself will report a lasting fault.
                connection.close()
        connection.close()

    threading.Thread(target=beat, daemon=True).start()
    try:
        yield
    finally:
        done.set()


def _leave(job: Job, cause: str) -> None:
    """After a fault that may pass. Its heartbeat has stopped, so the watchdog will start it again."""
    logger.warning("%s was interrupted: %s", job.log_name, cause)
    connection.close_if_unusable_or_obsolete()
    with suppress(Error):
        while_running(job).update(error=cause)


def _first_line(error: Exception) -> str:
    """Of a failed connection, PostgreSQL's message would tell every member the server's address."""
    return "no connection" if "connection" in str(error) else str(error).partition("\n")[0]

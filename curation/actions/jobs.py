"""The life of a background job: claimed once, kept alive by a heartbeat, and always left with a reason if it fails."""

import logging
import threading
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from typing import TypeVar

from django.db import DatabaseError, connection
from django.db.models import QuerySet
from django.utils import timezone

from curation.models import Job, JobState, Project
from pipeline.errors import UserError

HEARTBEAT_SECONDS = 3
PRESUMED_DEAD = timedelta(seconds=45)

logger = logging.getLogger(__name__)
J = TypeVar("J", bound=Job)


class Stopped(Exception):
    """The job was cancelled, or given up for dead, while it ran."""


def while_running(job: J) -> QuerySet[J]:
    """The job's row if it still runs. Updating through this can't bring a cancelled job back."""
    return type(job)._default_manager.filter(pk=job.pk, state=JobState.RUNNING)


def perform(job: J, work: Callable[[J], None]) -> None:
    """Do the work, unless the job was cancelled or another worker has it."""
    waiting = type(job)._default_manager.filter(pk=job.pk, state=JobState.WAITING)
    if not waiting.update(state=JobState.RUNNING, started=timezone.now(), heartbeat=timezone.now()):
        return
    done = threading.Event()
    threading.Thread(target=_beat, args=(job, done), daemon=True).start()
    try:
        work(job)
        end(while_running(job), JobState.FINISHED)
    except Stopped:
        pass
    except UserError as error:
        end(while_running(job), JobState.FAILED, str(error))
    except Exception as error:
        logger.exception("%s %s crashed", type(job).__name__, job.pk)
        cause = f"It stopped on an unexpected fault ({type(error).__name__}). The server's log has the details."
        end(while_running(job), JobState.FAILED, cause)
    except (KeyboardInterrupt, SystemExit):
        end(while_running(job), JobState.FAILED, "It was interrupted. Start it again.")
        raise
    finally:
        done.set()


def end(jobs: QuerySet[J], state: JobState, error: str = "") -> bool:
    return bool(jobs.update(state=state, error=error, ended=timezone.now()))


def fail_dead_jobs(project: Project) -> None:
    for jobs in (project.runs, project.uploads, project.imports):
        dead = jobs.filter(state=JobState.RUNNING, heartbeat__lt=timezone.now() - PRESUMED_DEAD)
        if dead.exists():
            end(dead, JobState.FAILED, "Its worker stopped, perhaps in a restart or for lack of memory. Try again.")


def _beat(job: Job, done: threading.Event) -> None:
    while not done.wait(HEARTBEAT_SECONDS):
        # One missed beat is harmless, and the work itself will report a lasting fault.
        with suppress(DatabaseError):
            while_running(job).update(heartbeat=timezone.now())
        connection.close()

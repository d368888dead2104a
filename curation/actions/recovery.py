"""Noticing jobs that nobody is working on: their worker was killed, or the message that announced them was lost."""

import logging
from collections import Counter
from collections.abc import Iterator

from django.apps import apps

from curation.actions.jobs import end, while_running
from curation.models import Job, JobState
from curation.models.jobs import ACTIVE

MOST_ATTEMPTS = 3
_UNKNOWN_CAUSE = "Its worker stopped, perhaps in a restart or for lack of memory."

logger = logging.getLogger(__name__)


def job_models() -> list[type[Job]]:
    return [model for model in apps.get_models() if issubclass(model, Job)]


class Watchdog:
    """Counts its own rounds instead of reading the clock, so that a sleeping laptop, a database that is away and a
    machine with the wrong time all take no job from a living worker. Any number may watch one database."""

    def __init__(self, patience: int) -> None:
        self._patience = patience
        self._silence: Counter[tuple[object, ...]] = Counter()

    def round(self) -> list[Job]:
        """The jobs to hand to the workers again."""
        jobs = {(job.log_name, job.state, job.attempt, job.heartbeat): job for job in active_jobs()}
        self._silence = Counter({sign: self._silence[sign] + 1 for sign in jobs})
        silent = [job for sign, job in jobs.items() if self._silence[sign] % self._patience == 0]
        return [job for job in silent if job.state == JobState.WAITING or _take_back(job)]


def active_jobs() -> Iterator[Job]:
    for model in job_models():
        yield from model._default_manager.filter(state__in=ACTIVE).only("state", "attempt", "heartbeat", "error")


def _take_back(job: Job) -> bool:
    dead = while_running(job).filter(heartbeat=job.heartbeat)
    if job.attempt >= MOST_ATTEMPTS:
        if end(dead, JobState.FAILED, f"{job.error or _UNKNOWN_CAUSE} It was tried {job.attempt} times."):
            logger.error("%s is given up after %d attempts", job.log_name, job.attempt)
        return False
    if is_taken := bool(dead.update(state=JobState.WAITING, error="")):
        logger.warning("%s has lost its worker, and will start again", job.log_name)
    return is_taken

"""Hands jobs to the workers. A job's row is the truth and a task only points to it, so one sent twice counts once."""

import logging
from collections.abc import Callable
from typing import Any

from django.apps import apps
from django_tasks import task

from curation.actions import analysing, corpus, deletion, entailment, imports, roles, runs, web
from curation.models import (
    Harvest,
    Import,
    Job,
    JobState,
    Pivot,
    RoleAnalysis,
    Run,
    Upload,
)

_WORK: dict[type[Job], Callable[[Any], object]] = {
    Upload: corpus.read_upload,
    Run: runs.execute_run,
    Import: imports.carry_out,
    RoleAnalysis: roles.analyse_roles,
    Pivot: entailment.learn_templates,
    Harvest: web.harvest,
}

logger = logging.getLogger(__name__)


def start(job: Job) -> None:
    try:
        work_on.using(queue_name=job.queue).enqueue(job._meta.label, job.pk)
    except Exception as error:
        # Each backend has errors of its own. The job is saved, so the watchdog will send it again.
        logger.warning("%s could not be queued yet: %s", job.log_name, error)


@task(queue_name="long")
def work_on(model: str, pk: int) -> None:
    job = apps.get_model(model).objects.filter(pk=pk, state=JobState.WAITING).first()
    if job is None:
        return
    if isinstance(job, Run | RoleAnalysis | Pivot):
        for documents in analysing.batches_to_share(job.project):
            analyse_batch.enqueue(model, pk, documents)
    _WORK[type(job)](job)


@task(queue_name="long")
def analyse_batch(model: str, pk: int, documents: list[int]) -> None:
    analysing.analyse_for(apps.get_model(model).objects.filter(pk=pk), documents)


@task(queue_name="long")
def tidy() -> None:
    corpus.discard_spent_files()
    deletion.erase_expired_projects()

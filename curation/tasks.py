"""Hands jobs to the workers. A job's row is the truth and a task only points to it, so one sent twice counts once."""

from collections.abc import Callable
from typing import Any

from django.apps import apps
from django_tasks import task

from curation.actions import corpus, entailment, imports, roles, runs, web
from curation.models import Harvest, Import, Job, Pivot, RoleAnalysis, Run, Upload

_WORK: dict[type[Job], Callable[[Any], object]] = {
    Upload: corpus.read_upload,
    Run: runs.execute_run,
    Import: imports.carry_out,
    RoleAnalysis: roles.analyse_roles,
    Pivot: entailment.learn_templates,
    Harvest: web.harvest,
}


def start(job: Job) -> None:
    work_on.using(queue_name=job.queue).enqueue(job._meta.label, job.pk)


@task(queue_name="long")
def work_on(model: str, pk: int) -> None:
    if job := apps.get_model(model).objects.filter(pk=pk).first():
        _WORK[type(job)](job)

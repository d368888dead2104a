"""What the actions that start and cancel jobs have in common. Each step runs inside a change set."""

from typing import Any

from django.db.models import Manager, QuerySet

from curation.actions.jobs import end
from curation.models import ACTIVE, JobState
from pipeline.errors import UserError

STILL_READING = "Some files are still being read. Start again in a moment."
NO_DOCUMENTS = "There is nothing to learn from yet. Add documents first."

Jobs = Manager[Any] | QuerySet[Any]


def refuse_while_active(jobs: Jobs, reason: str) -> None:
    if jobs.filter(state__in=ACTIVE).exists():
        raise UserError(reason)


def cancel(jobs: Jobs, if_ended: str) -> None:
    """A worker that has the job learns of it at its next write."""
    if not end(jobs.filter(state__in=ACTIVE), JobState.CANCELLED):
        raise UserError(if_ended)

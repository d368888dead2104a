"""Deleting a project: hidden at once, and erased once the time to change one's mind has passed."""

import logging
from datetime import timedelta

from django.db import models
from django.utils import timezone

from curation.actions.bulk import delete_in_batches
from curation.actions.history import change_set
from curation.actions.jobs import end
from curation.actions.recovery import job_models
from curation.models import Analysis, Document, JobState, Project, Verb
from curation.models.jobs import ACTIVE
from curation.permissions import Actor, Permission
from curation.queries.indexes import forget_unused_indexes
from pipeline.corpus.readers.characters import one_line
from pipeline.errors import UserError

GRACE = timedelta(days=30)

logger = logging.getLogger(__name__)


def delete_project(project: Project, typed_title: str, *, actor: Actor) -> None:
    with change_set(project, actor, Verb.PROJECT, Permission.MANAGE) as changes:
        if one_line(typed_title).casefold() != changes.project.title.casefold():
            raise UserError(f"Nothing was deleted. To delete the project, type its name: {changes.project.title}")
        for model in job_models():
            end(model._default_manager.filter(state__in=ACTIVE, **{"project": project}), JobState.CANCELLED)
        project.invitations.all().delete()
        Project.objects.filter(pk=project.pk).update(deleted=timezone.now())
        changes.describe("deleted the project")


def undelete_project(project: Project, *, actor: Actor) -> None:
    with change_set(project, actor, Verb.PROJECT, Permission.MANAGE) as changes:
        if not Project.objects.filter(pk=project.pk, deleted__gt=timezone.now() - GRACE).update(deleted=None):
            raise UserError(f"Only a project deleted in the last {GRACE.days} days can be brought back.")
        changes.describe("brought the project back")


def erase_expired_projects() -> None:
    for project in Project.objects.filter(deleted__lte=timezone.now() - GRACE):
        others = Document.objects.exclude(project=project).values("digest")
        _erase(Analysis.objects.filter(digest__in=project.documents.values("digest")).exclude(digest__in=others))
        _erase(Project.objects.filter(pk=project.pk))
        logger.info("Project %d, deleted on %s, is erased", project.pk, f"{project.deleted:%Y-%m-%d}")
    forget_unused_indexes()


def _erase(rows: models.QuerySet) -> None:
    """What depends on the rows goes first, a batch at a time. One `delete` would hold up reviewers for minutes."""
    for link in (
        each for each in rows.model._meta.get_fields(include_hidden=True) if isinstance(each, models.ManyToOneRel)
    ):
        if link.on_delete in (models.CASCADE, models.RESTRICT) and link.related_model is not rows.model:
            _erase(link.related_model._base_manager.filter(**{f"{link.field.name}__in": rows}))
    delete_in_batches(rows)

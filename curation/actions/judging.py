"""Answers stay out of the project's history, which people who must not see them can read."""

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.utils import timezone

from curation.models import Answer, Judgment, Panelist, Phase, Project, Study, User
from curation.models.studies import Kind
from curation.permissions import Permission, require
from pipeline.errors import UserError


def judge(judgment: Judgment, answer: Answer, *, reason: str = "", comment: str = "", actor: User) -> None:
    """Give or change an answer. Sending it again changes nothing, so a retry is safe."""
    with transaction.atomic():
        study = Study.objects.select_for_update(no_key=True).get(pk=judgment.panelist.study_id)
        require(actor, study.project, Permission.ENTER)
        if judgment.panelist.user_id != actor.pk:
            raise PermissionDenied("That card is someone else's.")
        if study.phase != (Phase.PILOT if judgment.is_pilot else Phase.OPEN):
            raise UserError(f"The {'pilot' if judgment.is_pilot else 'study'} is over, so that answer was not saved.")
        judgment.answer, judgment.comment, judgment.at = answer, comment, timezone.now()
        judgment.reason = "" if answer == Answer.CORRECT or study.kind != Kind.EDGES else reason
        judgment.save(update_fields=["answer", "reason", "comment", "at"])


def unblind(project: Project, user: User) -> None:
    """The user can now see the taxonomy, so whatever they go on to judge is not judged blind."""
    Panelist.objects.filter(study__project=project, user=user).exclude(study__phase=Phase.CLOSED).update(is_blind=False)

from django.apps import apps
from django.db import models
from django.db.models import Q

from curation.actions.history import Changes, change_set
from curation.actions.loops import prevent_loop
from curation.models import LIVE, Change, ChangeSet, Concept, Edge, Project, State, User, Verb
from pipeline.errors import UserError

UNDOABLE = (Verb.ACCEPT, Verb.REJECT, Verb.ATTACH, Verb.REATTACH, Verb.APPLY)


class CannotUndo(UserError):
    """A later change depends on `record`."""

    def __init__(self, record: ChangeSet, reason: object) -> None:
        super().__init__(f"That can't be undone ({record.summary}). {reason}")
        self.record = record


def undo(project: Project, *, actor: User, request_id: str = "", which: int = 0, before: int = 0) -> ChangeSet:
    """Append the inverse of the change set `which`, or else of the actor's own latest decision that still stands.

    `before` steps over a change set that can't be undone, and all after it.
    """
    with change_set(project, actor, Verb.UNDO, request_id=request_id) as changes:
        standing = project.change_sets.filter(verb__in=UNDOABLE, undone_by=None, pk__lt=before or changes.record.pk)
        latest = standing.filter(Q(pk=which) if which else Q(actor=actor)).order_by("-pk").first()
        if latest is None:
            raise UserError("You have no decision to undo.")
        try:
            _invert(changes, latest)
        except UserError as error:
            raise CannotUndo(latest, error) from error
        changes.record.undoes = latest
        changes.describe(f"undid: {latest.summary}", latest.edge)
    return changes.record


def _invert(changes: Changes, record: ChangeSet) -> None:
    revived = []
    for change in record.changes.order_by("-pk"):
        row = apps.get_model(change.model)._default_manager.get(pk=change.row)
        if isinstance(row, Edge) and not row.is_live and change.before.get("state") in LIVE:
            revived.append((row, change))
        else:
            _revert(changes, row, change)
    # Edges come back to life last, when those that replaced them are gone and can't look like a loop.
    for edge, change in revived:
        prevent_loop(changes, edge)
        _revert(changes, edge, change)


def _revert(changes: Changes, row: models.Model, change: Change) -> None:
    if isinstance(row, Concept):
        # The decision brought this concept into view. It stays if anything else has come to use it.
        edges = Edge.objects.filter(Q(child=row) | Q(parent=row)).exclude(state=State.DORMANT)
        learned = row.terms.filter(
            in_runs__run__in=[changes.project.run_id, changes.project.part_run_id], in_runs__in_taxonomy=True
        )
        if not edges.exists() and not learned.exists():
            changes.update(row, **change.before)
        return
    if any(getattr(row, name) != value for name, value in change.after.items() if name in ("state", "decision_id")):
        # Publishing a run changes proposals in bulk, without a log entry for each.
        touching = Q(changes__model=change.model, changes__row=change.row)
        since = changes.project.change_sets.filter(pk__gt=change.change_set_id).order_by("pk")
        later = since.filter(touching).last() or since.filter(verb=Verb.PUBLISH).latest("pk")
        raise UserError(f"Afterwards, {later.actor_name} {later.summary}.")
    changes.update(row, **change.before)

"""Taking a change back, by appending its inverse."""

from django.db.models import Q

from curation.actions.changes import Changes
from curation.actions.history import change_set
from curation.actions.inverting import afterwards, invert_rows
from curation.actions.staging import withdraw_import
from curation.models import (
    ACTIVE,
    UNDOABLE,
    ChangeSet,
    Project,
    User,
    Verb,
)
from pipeline.errors import UserError

# Why the other kinds of change can't be reverted, and what to do instead.
INSTEAD = {
    Verb.COMMENT: "A comment stays, so that the answers to it make sense.",
    Verb.STUDY: "A study is a record of what was judged.",
    Verb.PROJECT: "Change the details under Settings.",
    Verb.MEMBERS: "Change roles under Members.",
    Verb.DOCUMENTS: "Withdraw or restore documents under Documents.",
    Verb.TERMS: "Strike out or restore terms under Terms.",
    Verb.RELEASE: "A release never changes. Publish another.",
    Verb.RUN: "A run is a frozen record.",
    Verb.PUBLISH: "A run is a frozen record, and changes no decision. Learn again to replace its proposals.",
}


class CannotUndo(UserError):
    """A later change depends on `record`."""

    def __init__(self, record: ChangeSet, reason: object) -> None:
        super().__init__(f"That can't be undone ({record.summary}). {reason}")
        self.record = record


def undo(project: Project, *, actor: User, request_id: str = "", which: int = 0, before: int = 0) -> ChangeSet:
    """Append the inverse of the change set `which`, or else of the actor's own latest change that still stands.

    `before` steps over a change set that can't be undone, and all after it.
    """
    with change_set(project, actor, Verb.UNDO, request_id=request_id) as changes:
        own = Q(actor=actor, verb__in=UNDOABLE, undone_by=None, pk__lt=before or changes.record.pk)
        record = project.change_sets.filter(Q(pk=which) if which else own).order_by("-pk").first()
        if record is None:
            raise UserError("You have no decision to undo.")
        # If its undoing was undone, that redoing is what now stands for it.
        while redoing := ChangeSet.objects.filter(undoes__undoes=record).first():
            record = redoing
        try:
            _invert(changes, record)
        except UserError as error:
            raise CannotUndo(record, error) from error
        changes.record.undoes = record
        changes.describe(f"undid: {record.summary}", record.edge or record.concept)
    return changes.record


def _invert(changes: Changes, record: ChangeSet) -> None:
    if record.verb in INSTEAD:
        raise UserError(INSTEAD[Verb(record.verb)])
    if earlier := ChangeSet.objects.filter(undoes=record).first():
        raise UserError(f"{earlier.actor_name} has undone it already.")
    if record.undoes and record.undoes.verb == Verb.IMPORT:
        raise UserError("Import the file again instead.")
    if record.verb == Verb.IMPORT:
        _refuse_if_built_on(changes, record)
        withdraw_import(changes, record.imported)
    invert_rows(changes, record)


def _refuse_if_built_on(changes: Changes, record: ChangeSet) -> None:
    standing = Q(undone_by=None, concepts__imported=record.imported) & ~Q(verb__in=[Verb.UNDO, Verb.COMMENT])
    later = standing | Q(verb__in=[Verb.PUBLISH, Verb.RELEASE]) | Q(verb=Verb.IMPORT, undone_by=None)
    if changes.project.change_sets.filter(later, pk__gt=record.pk).exists():
        raise afterwards(changes, record.pk, later)
    if changes.project.runs.filter(state__in=ACTIVE).exists():
        raise UserError("A run that builds on it is under way.")

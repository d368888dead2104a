"""The machinery that every action shares: permission, lock, retry, log."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from curation.actions.changes import Changes
from curation.actions.integrity import requeue_superseded
from curation.models import EDITS, ChangeSet, Concept, Edge, Project, State, User, Verb
from curation.permissions import Actor, Permission, require
from curation.queries.layers import described_edges
from pipeline.errors import UserError


class Conflict(UserError):
    """What the client saw is out of date."""


class AlreadyDone(Exception):
    """The request is a retry of one that was carried out. `record` is what it did."""

    def __init__(self, record: ChangeSet) -> None:
        self.record = record


@contextmanager
def change_set(
    project: Project, actor: Actor, verb: Verb, permission: Permission = Permission.EDIT, request_id: str = ""
) -> Iterator[Changes]:
    """One transaction, holding the project's lock. Rows read before it began must be read again inside it."""
    with transaction.atomic():
        # On SQLite the transaction itself is the lock. `no_key` lets bulk work go on inserting the project's rows.
        locked = Project.objects.select_for_update(no_key=True).get(pk=project.pk)
        require(actor, locked, permission)
        if request_id and (earlier := locked.change_sets.exclude(request_id="").filter(request_id=request_id).first()):
            raise AlreadyDone(earlier)
        record = locked.change_sets.create(
            actor=actor if isinstance(actor, User) else None,
            actor_name=actor.username,
            verb=verb,
            request_id=request_id,
        )
        changes = Changes(locked, record)
        yield changes
        for relation in {edge.relation for edge in changes.cut}:
            requeue_superseded(changes, relation, {edge.child_id for edge in changes.cut})
        changes.finish()


def edge_as_seen(edge: Edge, version: int) -> Edge:
    """The edge as it stands, unless it has changed since the client saw that version of it."""
    edge = described_edges().get(pk=edge.pk)
    if edge.version != version and edge.decision:
        raise _conflict(edge.decision)
    if edge.version != version or edge.state == State.DORMANT:
        what = "is no longer proposed" if edge.state == State.DORMANT else "has changed"
        raise Conflict(f"Since you opened it, {edge} {what}. Nothing was saved.")
    return edge


def concept_as_seen(changes: Changes, concept: Concept, version: int | None = None) -> Concept:
    """The concept as it stands, unless it is retired or, if a version is given, has been edited since."""
    found = changes.project.concepts.filter(pk=concept.pk).first()
    if found is None:
        raise UserError("That concept belongs to another project.")
    if found.retired or version not in (None, found.version):
        latest = found.change_sets.filter(verb__in=[*EDITS, Verb.UNDO]).order_by("pk").last()
        record = found.retirement or latest or found.change_sets.order_by("pk").last()
        raise _conflict(record) if record else Conflict(f"{found} is not as you saw it. Nothing was saved.")
    return found


def _conflict(record: ChangeSet) -> Conflict:
    return Conflict(f"Since you opened it, {record.actor_name} {record.summary}. Nothing was saved.")

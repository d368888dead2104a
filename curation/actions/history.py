"""The machinery that every action shares: permission, lock, retry, log."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import models, transaction

from curation.models import Change, ChangeSet, Concept, Edge, Project, State, User, Verb
from curation.permissions import Actor, Permission, require
from curation.queries.hierarchy import edges_above, no_longer_implied, path_up
from curation.queries.layers import edge_counts
from pipeline.errors import UserError


class Conflict(UserError):
    """What the client saw is out of date."""


class Changes:
    """Writes rows, and logs each field's old and new value. `project` is as read under the lock."""

    def __init__(self, project: Project, record: ChangeSet) -> None:
        self.project, self.record = project, record
        self._log: list[Change] = []
        self._touched: dict[str, set[int]] = defaultdict(set)

    def update(self, row: models.Model, **values: Any) -> None:
        after = {name: value for name, value in values.items() if getattr(row, name) != value}
        if not after:
            return
        before = {name: getattr(row, name) for name in after}
        self._log.append(
            Change(change_set=self.record, model=row._meta.label_lower, row=row.pk, before=before, after=after)
        )
        written = dict(after)
        if isinstance(row, Edge):
            written["version"] = row.version + 1
            self._touched[row.relation] |= {row.child_id, row.parent_id}
        for name, value in written.items():
            setattr(row, name, value)
        row.save(update_fields=list(written))

    def describe(self, summary: str, edge: Edge | None = None) -> None:
        self.record.summary, self.record.edge = summary, edge

    def finish(self) -> None:
        if self._touched or self.record.verb == Verb.PUBLISH:
            self._requeue_superseded()
        self.record.save()
        Change.objects.bulk_create(self._log)
        for relation, concepts in self._touched.items():
            Concept.objects.filter(pk__in=concepts).update(**edge_counts(relation))

    def _requeue_superseded(self) -> None:
        """An edge was set aside as implied by a more specific path. If that path is cut, it needs a decision again."""
        for edge in no_longer_implied(self.project.pk):
            would_loop = path_up(edges_above(edge.parent_id, edge.relation), edge.parent_id, edge.child_id) is not None
            self.update(edge, state=State.HELD if would_loop else State.PROPOSED, decision_id=None)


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
        changes.finish()

"""Writing rows so that each write is logged and can be inverted, and all that follows from it is kept true."""

import json
import uuid
from collections.abc import Sequence
from typing import Any, TypeVar

from django.db import models
from django.db.models import F

from curation.actions.bulk import Row, batches, insert
from curation.actions.counts import Counts
from curation.models import LIVE, Change, ChangeSet, Concept, Edge, Label, Mapping, Note, Project, Related, State

M = TypeVar("M", bound=models.Model)
_DESCRIPTIONS = (Label, Note, Mapping, Related)
_CONCEPT_COLUMNS = ("concept_id", "first_id", "second_id")


class Changes:
    """`project` is as read under the lock. `cut` has the edges that may have left a superseded one unimplied."""

    def __init__(self, project: Project, record: ChangeSet) -> None:
        self.project, self.record = project, record
        self.cut: list[Edge] = []
        self._log: list[Row] = []
        self._counts = Counts(project)
        self._concerned: set[int] = set()
        self._edited: set[int] = set()
        self._relabelled = False

    def update(self, row: models.Model, **values: Any) -> None:
        self.update_all([row], **values)

    def update_all(self, rows: Sequence[M], **values: Any) -> None:
        """The rows are of one model, and must be as they stand in the database."""
        changed = []
        for row in rows:
            if after := {name: value for name, value in values.items() if getattr(row, name) != value}:
                self._note(row, {name: getattr(row, name) for name in after}, after)
                changed.append(row.pk)
                if isinstance(row, Edge):
                    self._follow(row, after.get("state", row.state))
                for name, value in after.items():
                    setattr(row, name, value)
                self._concern(row)
        rising = {"version": F("version") + 1} if changed and isinstance(rows[0], Edge) else {}
        for batch in batches(changed):
            type(rows[0])._default_manager.filter(pk__in=batch).update(**values, **rising)
            if isinstance(rows[0], Concept) and "folded" in values:
                Edge.objects.filter(child__in=batch).update(child_folded=values["folded"])

    def create(self, row: M) -> M:
        row.save(force_insert=True)
        self._note(row, {}, _fields(row))
        return row

    def delete(self, row: models.Model) -> None:
        self._note(row, _fields(row), {})
        type(row)._default_manager.filter(pk=row.pk).delete()

    def describe(self, summary: str, shown: Edge | Concept | None = None) -> None:
        self.record.summary = summary
        if isinstance(shown, Edge):
            self.record.edge, self.record.concept_id = shown, shown.child_id
        else:
            self.record.concept = shown

    def relabelled(self) -> None:
        self._relabelled = True

    def write_counts(self) -> None:
        """Whatever is about to count edges afresh must call this first."""
        self._counts.write()
        self._counts = Counts(self.project)

    def finish(self) -> None:
        record = self.record
        record.save()
        for rows in batches(self._log):
            insert(Change, rows)
        for ids in batches(sorted(self._concerned | {record.concept_id or 0} - {0})):
            insert(ChangeSet.concepts.through, [dict(changeset_id=record.pk, concept_id=each) for each in ids])
        for ids in batches(self._edited):
            Concept.objects.filter(pk__in=ids).update(version=F("version") + 1)
        if self._relabelled:
            Project.objects.filter(pk=self.project.pk).update(labels_stamp=uuid.uuid4())
        self.write_counts()

    def _note(self, row: models.Model, before: Row, after: Row) -> None:
        place = dict(change_set_id=self.record.pk, model=row._meta.label_lower, row=row.pk)
        self._log.append(place | dict(before=json.dumps(before), after=json.dumps(after)))
        self._concern(row)
        self._relabelled |= isinstance(row, Label | Concept) and not {"folded", "visible"}.isdisjoint(before | after)

    def _concern(self, row: models.Model) -> None:
        if isinstance(row, Edge):
            concepts = {row.child_id, row.parent_id}
        elif isinstance(row, Concept):
            concepts = {row.pk}
        else:
            concepts = {getattr(row, name) for name in _CONCEPT_COLUMNS if hasattr(row, name)}
        self._concerned |= concepts
        if isinstance(row, (Concept, *_DESCRIPTIONS)):
            self._edited |= concepts

    def _follow(self, edge: Edge, state: str) -> None:
        self._counts.move(edge, state)
        edge.version += 1
        if state not in LIVE and (edge.is_live or state == State.SUPERSEDED):
            self.cut.append(edge)


def _fields(row: models.Model) -> Row:
    return {field.attname: getattr(row, field.attname) for field in row._meta.concrete_fields if not field.primary_key}

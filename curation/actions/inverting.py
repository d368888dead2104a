"""Putting back the rows that a change set logged, unless something later depends on them."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from django.apps import apps
from django.db import IntegrityError, models, transaction
from django.db.models import Q

from curation.actions.changes import Changes
from curation.actions.integrity import refuse_if_unsound, refuse_related_in_line
from curation.models import (
    DECISIONS,
    EDITS,
    LIVE,
    Assignment,
    Change,
    ChangeSet,
    Concept,
    Edge,
    Label,
    Membership,
    Related,
    State,
    Verb,
)
from curation.queries.hierarchy import related_to
from pipeline.errors import UserError

# Flags that an action sets in passing, and that stay if something else has come to need them.
_IN_PASSING = ("visible", "curated")


def invert_rows(changes: Changes, record: ChangeSet) -> None:
    steps = list(_net_steps(record))
    for row, change in steps:
        _refuse_if_changed_since(changes, row, change)
    edges = [(row, change) for row, change in steps if isinstance(row, Edge)]
    revived = [edge for edge, change in edges if not edge.is_live and change.before.get("state") in LIVE]
    alike = defaultdict(list)
    for edge, change in edges:
        alike[tuple(change.before.items())].append(edge)
    for values, rows in alike.items():
        changes.update_all(rows, **dict(values))
    others = [(row, change) for row, change in steps if not isinstance(row, Edge)]
    restored = [_revert(changes, row, change) for row, change in others]
    refuse_if_unsound(revived)
    for row, change in others:
        if isinstance(row, Concept):
            _reset_flags(changes, record, row, change)
    _check(changes, [row for row in restored if row], [edge for edge, _ in edges])


def _net_steps(record: ChangeSet) -> Iterator[tuple[Any, Change]]:
    """Each row as it stands, or None, with all that the record did to it as one change. Made rows come first."""
    net: dict[tuple[str, int], Change] = {}
    for change in record.changes.order_by("pk"):
        first = net.setdefault((change.model, change.row), change)
        if first is not change:
            first.before = first.before and change.before | first.before
            first.after = change.after and first.after | change.after
    kept = [each for each in net.values() if each.before or each.after]
    in_order = sorted(kept, key=lambda each: (bool(each.before), not each.after, each.model))
    for model, group in groupby(in_order, lambda each: each.model):
        listed = list(group)
        rows = apps.get_model(model)._default_manager.in_bulk([each.row for each in listed])
        yield from ((rows.get(each.row), each) for each in listed)


def _refuse_if_changed_since(changes: Changes, row: models.Model | None, change: Change) -> None:
    # Publishing a run changes proposals in bulk, without a log entry for each.
    watched = {"state", "decision_id"} if isinstance(row, Edge) else change.after.keys() - set(_IN_PASSING)
    if row is None:
        is_unchanged = not change.after
    else:
        is_unchanged = bool(change.after) and all(
            getattr(row, e) == change.after[e] for e in watched & change.after.keys()
        )
    if not is_unchanged:
        raise afterwards(changes, change.change_set_id, Q(changes__model=change.model, changes__row=change.row))


def afterwards(changes: Changes, record_id: int, touching: Q) -> UserError:
    since = changes.project.change_sets.filter(pk__gt=record_id).exclude(pk=changes.record.pk).order_by("pk")
    later = since.filter(touching).last() or since.filter(verb__in=[Verb.PUBLISH, Verb.MEMBERS]).last()
    return UserError(f"Afterwards, {later.actor_name} {later.summary}." if later else "It has changed since.")


def _revert(changes: Changes, row: models.Model | None, change: Change) -> models.Model | None:
    """Returns the row if it stands afterwards."""
    if row and not change.before:
        changes.delete(row)
        return None
    try:
        with transaction.atomic():
            if row is None:
                return changes.create(apps.get_model(change.model)(pk=change.row, **change.before))
            kept = _IN_PASSING if isinstance(row, Concept) else ()
            changes.update(row, **{name: value for name, value in change.before.items() if name not in kept})
            return row
    except IntegrityError as error:
        raise UserError(f"A later {change.model.rpartition('.')[2]} has taken the place of one it changed.") from error


def _reset_flags(changes: Changes, record: ChangeSet, concept: Concept, change: Change) -> None:
    later = concept.change_sets.filter(pk__gt=record.pk, undone_by=None, verb__in=EDITS)
    if change.before.get("curated") or ("curated" in change.before and not later.exists()):
        changes.update(concept, curated=change.before["curated"])
    if change.before.get("visible") is False:
        runs = [changes.project.run_id, changes.project.part_run_id]
        is_used = Edge.objects.filter(Q(child=concept) | Q(parent=concept)).exclude(state=State.DORMANT).exists()
        is_used = (
            is_used or (concept.released and not concept.retired) or later.exists() or related_to([concept.pk]).exists()
        )
        if is_used and (concept.retired or record.verb in (Verb.ADD, Verb.SPLIT)):
            raise afterwards(changes, record.pk, Q(concepts=concept, undone_by=None) & ~Q(verb=Verb.UNDO))
        is_learned = concept.terms.filter(in_runs__run__in=runs, in_runs__in_taxonomy=True).exists()
        changes.update(concept, visible=is_used or (is_learned and record.verb in DECISIONS))
    elif "visible" in change.before:
        changes.update(concept, visible=not concept.retired)


def _check(changes: Changes, rows: list[models.Model], edges: list[Edge]) -> None:
    """What came back must suit what has been done since."""
    needed = {end for edge in edges if edge.state != State.DORMANT for end in (edge.child_id, edge.parent_id)}
    for row in rows:
        if isinstance(row, Related):
            refuse_related_in_line(row.first_id, row.second_id)
            needed |= {row.first_id, row.second_id}
        elif isinstance(row, Assignment) and not Membership.objects.filter(pk=row.member_id).exists():
            raise UserError("That member has left the project.")
        elif isinstance(row, Label | Concept):
            concept = Concept.objects.get(pk=row.concept_id if isinstance(row, Label) else row.pk)
            if concept.labels.filter(language=concept.label_language(changes.project), text=concept.label).exists():
                raise UserError(f"{concept} would have that label twice.")
    for concept in [each for each in changes.project.concepts.filter(pk__in=needed) if not each.visible]:
        if concept.retirement:
            raise UserError(f"Afterwards, {concept.retirement.actor_name} {concept.retirement.summary}.")
        changes.update(concept, visible=True)

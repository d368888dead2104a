"""Deciding on many edges at once, as one change that one undo takes back."""

from collections.abc import Mapping

from curation.actions.bulk import batches
from curation.actions.edges import mark, mark_accepted, move
from curation.actions.history import change_set, concept_as_seen, edge_as_seen
from curation.actions.integrity import refuse_if_unsound
from curation.models import ChangeSet, Concept, Edge, Project, State, Verb
from curation.permissions import Actor
from pipeline import limits
from pipeline.errors import UserError

# Edges by id, each with the version that the client saw.
Seen = Mapping[int, int]


def decide_all(project: Project, accepted: Seen, rejected: Seen, *, actor: Actor, request_id: str = "") -> ChangeSet:
    with change_set(project, actor, Verb.BULK, request_id=request_id) as changes:
        edges = _as_seen(project, {**accepted, **rejected})
        mark(changes, [edge for edge in edges if edge.pk in rejected], State.REJECTED)
        wanted = [edge for edge in edges if edge.pk not in rejected]
        returning = [edge for edge in wanted if not edge.is_live]
        mark(changes, wanted, State.ACCEPTED)
        refuse_if_unsound(returning)
        parts = {"accepted": len(wanted), "rejected": len(rejected)}
        summary = " and ".join(f"{verb} {_counted(number)}" for verb, number in parts.items() if number)
        parent = edges[0].parent if len({edge.parent_id for edge in edges}) == 1 else None
        changes.describe(f"{summary} under {parent}" if parent else summary, parent)
    return changes.record


def move_all(project: Project, seen: Seen, parent: Concept, *, actor: Actor, request_id: str = "") -> ChangeSet:
    with change_set(project, actor, Verb.BULK, request_id=request_id) as changes:
        if len(seen) > limits.MOVES_AT_ONCE:
            raise UserError(f"At most {limits.MOVES_AT_ONCE:,} edges can be moved at once.")
        parent, edges = concept_as_seen(changes, parent), _as_seen(project, seen)
        for edge in edges:
            if edge.parent_id == parent.pk:
                edge.refresh_from_db()
                mark_accepted(changes, edge)
            else:
                move(changes, edge, parent)
        changes.describe(f"moved {_counted(len(edges))} to {parent}", parent)
    return changes.record


def _as_seen(project: Project, seen: Seen) -> list[Edge]:
    if len(seen) > limits.EDGES_AT_ONCE:
        raise UserError(f"At most {limits.EDGES_AT_ONCE:,} edges can be decided at once. Narrow the filter.")
    found = (edge for batch in batches(sorted(seen)) for edge in Edge.objects.filter(pk__in=batch).order_by("pk"))
    edges = [edge for edge in found if edge.project_id == project.pk]
    if not edges or len(edges) < len(seen):
        raise UserError("Choose some of this project's edges first.")
    for edge in edges:
        if edge.version != seen[edge.pk] or edge.state == State.DORMANT:
            edge_as_seen(edge, seen[edge.pk])
    return edges


def _counted(edges: int) -> str:
    return f"{edges:,} edge{'' if edges == 1 else 's'}"

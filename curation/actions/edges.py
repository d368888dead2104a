"""The steps on edges that actions are made of. Each runs inside a change set."""

from collections.abc import Sequence

from curation.actions.changes import Changes
from curation.actions.history import concept_as_seen
from curation.actions.integrity import admit
from curation.models import Concept, Edge, EdgeOrigin, Fault, State
from curation.queries.hierarchy import ancestry
from pipeline.errors import UserError


def pair(changes: Changes, child: Concept, parent: Concept, relation: str) -> Edge:
    """The edge between two concepts, with its parent on show: a rival parent may not have been a concept so far."""
    parent = concept_as_seen(changes, parent)
    if parent.pk == child.pk:
        raise UserError(f"{child} can't be narrower than itself.")
    changes.update(parent, visible=True)
    edges, ends = Edge.objects, {"child": child, "parent": parent, "relation": relation}
    edge = edges.filter(**ends).first() or edges.create(project=changes.project, **ends)
    if edge.state == State.DORMANT:
        changes.update(edge, origin=EdgeOrigin.PERSON, confidence=None, basis="")
        # A run makes its edges without this copy, and adds it only to those that it shows.
        edges.filter(pk=edge.pk).update(child_folded=child.folded)
    return edge


def mark(changes: Changes, edges: Sequence[Edge], state: State, fault: str = "") -> None:
    changes.update_all(edges, state=state, fault=fault, news="", decision_id=changes.record.pk)


def mark_accepted(changes: Changes, edge: Edge, hold: bool = False) -> None:
    if not edge.is_live:
        admit(changes, edge, hold=hold)
    mark(changes, [edge], State.ACCEPTED)


def accept_pair(changes: Changes, child: Concept, parent: Concept, relation: str, hold: bool = False) -> Edge:
    edge = pair(changes, child, parent, relation)
    mark_accepted(changes, edge, hold)
    return edge


def move(changes: Changes, edge: Edge, parent: Concept, hold: bool = False) -> None:
    """Replace `edge` by an accepted one to `parent`. The old one keeps its evidence."""
    if parent.pk == edge.parent_id:
        raise UserError(f"That is the edge {edge} itself. Accept it instead.")
    accept_pair(changes, edge.child, parent, edge.relation, hold)
    edge.refresh_from_db(fields=["state", "decision", "version"])
    if edge.state != State.REJECTED or edge.fault == Fault.TOO_GENERAL:
        still_true = edge.parent_id in ancestry(parent.pk, edge.relation)
        mark(changes, [edge], State.SUPERSEDED if still_true else State.REJECTED)

"""Deciding on edges. `version` is that of the edge as the client saw it."""

from curation.actions.history import Changes, Conflict, change_set
from curation.actions.loops import prevent_loop
from curation.models import ChangeSet, Concept, Edge, EdgeOrigin, Relation, State, Verb
from curation.permissions import Actor
from curation.queries.hierarchy import edges_above, path_up
from curation.queries.layers import live_edges
from curation.queries.review import described_edges
from pipeline.errors import UserError


def accept(edge: Edge, *, version: int, actor: Actor, request_id: str = "", hold: bool = False) -> ChangeSet:
    with change_set(edge.project, actor, Verb.ACCEPT, request_id=request_id) as changes:
        edge = _as_seen(edge, version)
        mark_accepted(changes, edge, hold)
        changes.describe(f"accepted {edge}", edge)
    return changes.record


def reject(edge: Edge, *, version: int, actor: Actor, request_id: str = "") -> ChangeSet:
    """The edge is kept, so that no later run proposes it again."""
    with change_set(edge.project, actor, Verb.REJECT, request_id=request_id) as changes:
        edge = _as_seen(edge, version)
        mark(changes, edge, State.REJECTED)
        changes.describe(f"rejected {edge}", edge)
    return changes.record


def reattach(
    edge: Edge, parent: Concept, *, version: int, actor: Actor, request_id: str = "", hold: bool = False
) -> ChangeSet:
    """Replace `edge` by an accepted one to `parent`. The old one keeps its evidence."""
    with change_set(edge.project, actor, Verb.REATTACH, request_id=request_id) as changes:
        edge = _as_seen(edge, version)
        if parent.pk == edge.parent_id:
            raise UserError(f"That is the edge {edge} itself. Accept it instead.")
        mark_accepted(changes, _pair(changes, edge.child, parent, edge.relation), hold)
        if edge.state != State.REJECTED:
            still_true = path_up(edges_above(parent.pk, edge.relation), parent.pk, edge.parent_id) is not None
            mark(changes, edge, State.SUPERSEDED if still_true else State.REJECTED)
        changes.describe(f"moved “{edge.child.label}” from “{edge.parent.label}” to “{parent.label}”", edge)
    return changes.record


def attach(
    child: Concept,
    parent: Concept,
    *,
    actor: Actor,
    relation: str = Relation.IS_A,
    request_id: str = "",
    hold: bool = False,
) -> ChangeSet:
    """Place a concept that has no broader one."""
    with change_set(child.project, actor, Verb.ATTACH, request_id=request_id) as changes:
        child.refresh_from_db()
        if live_edges(relation).filter(child=child).exists() or not child.visible:
            raise Conflict(f"“{child.label}” was changed since you opened it. Nothing was saved.")
        edge = _pair(changes, child, parent, relation)
        mark_accepted(changes, edge, hold)
        changes.describe(f"placed {edge}", edge)
    return changes.record


def _as_seen(edge: Edge, version: int) -> Edge:
    edge = described_edges().get(pk=edge.pk)
    if edge.state == State.DORMANT:
        raise Conflict(f"{edge} is no longer proposed. Nothing was saved.")
    if edge.version != version:
        what = f"{edge.decision.actor_name} {edge.decision.summary}" if edge.decision else f"{edge} changed"
        raise Conflict(f"Since you opened it, {what}. Nothing was saved.")
    return edge


def _pair(changes: Changes, child: Concept, parent: Concept, relation: str) -> Edge:
    """The edge between two concepts, with its parent on show: a rival parent may not have been a concept so far."""
    parent.refresh_from_db()
    if parent.project_id != child.project_id:
        raise UserError("That concept belongs to another project.")
    if parent.pk == child.pk:
        raise UserError(f"“{child.label}” can't be narrower than itself.")
    changes.update(parent, visible=True)
    edge, _ = changes.project.edges.get_or_create(child=child, parent=parent, relation=relation)
    if edge.state == State.DORMANT:
        changes.update(edge, origin=EdgeOrigin.PERSON, confidence=None)
    return edge


def mark_accepted(changes: Changes, edge: Edge, hold: bool = False) -> None:
    if not edge.is_live:
        prevent_loop(changes, edge, hold=hold)
    mark(changes, edge, State.ACCEPTED)


def mark(changes: Changes, edge: Edge, state: State) -> None:
    changes.update(edge, state=state, decision_id=changes.record.pk)

"""Deciding on single edges. `version` is that of the edge as the client saw it."""

from curation.actions.concepts import existing_or_new
from curation.actions.edges import accept_pair, mark, mark_accepted, move
from curation.actions.history import Conflict, change_set, concept_as_seen, edge_as_seen
from curation.models import ChangeSet, Concept, Edge, Fault, Relation, State, Verb
from curation.permissions import Actor
from curation.queries.layers import live_edges
from pipeline.errors import UserError

# A concept, or the label of one to add.
Target = Concept | str


def accept(edge: Edge, *, version: int, actor: Actor, request_id: str = "", hold: bool = False) -> ChangeSet:
    with change_set(edge.project, actor, Verb.ACCEPT, request_id=request_id) as changes:
        edge = edge_as_seen(edge, version)
        mark_accepted(changes, edge, hold)
        changes.describe(f"accepted {edge}", edge)
    return changes.record


def reject(edge: Edge, *, version: int, actor: Actor, fault: str = "", request_id: str = "") -> ChangeSet:
    """The edge is kept, so that no later run proposes it again."""
    with change_set(edge.project, actor, Verb.REJECT, request_id=request_id) as changes:
        edge = edge_as_seen(edge, version)
        mark(changes, [edge], State.REJECTED, fault and Fault(fault))
        changes.describe(f"rejected {edge}{fault and f' ({fault})'.replace('-', ' ')}", edge)
    return changes.record


def reattach(
    edge: Edge, parent: Target, *, version: int, actor: Actor, request_id: str = "", hold: bool = False
) -> ChangeSet:
    """Move the child, and so all below it, under another parent."""
    with change_set(edge.project, actor, Verb.REATTACH, request_id=request_id) as changes:
        edge, parent = edge_as_seen(edge, version), existing_or_new(changes, parent)
        move(changes, edge, parent, hold)
        changes.describe(f"moved {edge.child} from {edge.parent} to {parent}", edge)
    return changes.record


def attach(
    child: Concept,
    parent: Target,
    *,
    actor: Actor,
    relation: str = Relation.IS_A,
    further: bool = False,
    request_id: str = "",
    hold: bool = False,
) -> ChangeSet:
    """Place a concept that has no broader one or, with `further`, give it another."""
    with change_set(child.project, actor, Verb.ATTACH, request_id=request_id) as changes:
        child = concept_as_seen(changes, child)
        if not child.visible:
            raise Conflict(f"{child} is no longer in the taxonomy. Nothing was saved.")
        if not further and (placed := live_edges(relation).filter(child=child).first()):
            who = placed.decision.actor_name if placed.decision else "a run"
            raise Conflict(f"Since you opened it, {who} placed {placed}. Nothing was saved.")
        edge = accept_pair(changes, child, existing_or_new(changes, parent), relation, hold)
        changes.describe(f"{'also placed' if further else 'placed'} {edge}", edge)
    return changes.record


def reverse(edge: Edge, *, version: int, actor: Actor, request_id: str = "", hold: bool = False) -> ChangeSet:
    with change_set(edge.project, actor, Verb.REATTACH, request_id=request_id) as changes:
        edge = edge_as_seen(edge, version)
        mark(changes, [edge], State.REJECTED, Fault.REVERSED)
        changes.describe(
            f"reversed an edge: {accept_pair(changes, edge.parent, edge.child, edge.relation, hold)}", edge
        )
    return changes.record


def change_relation(edge: Edge, *, version: int, actor: Actor, request_id: str = "", hold: bool = False) -> ChangeSet:
    """Make a part of what was proposed as a kind, or the other way round."""
    with change_set(edge.project, actor, Verb.REATTACH, request_id=request_id) as changes:
        edge = edge_as_seen(edge, version)
        was_kind = edge.relation == Relation.IS_A
        mark(changes, [edge], State.REJECTED, Fault.PART_OF if was_kind else "")
        accept_pair(changes, edge.child, edge.parent, Relation.PART_OF if was_kind else Relation.IS_A, hold)
        changes.describe(f"made {edge.child} a {'part' if was_kind else 'kind'} of {edge.parent}", edge)
    return changes.record


def insert_between(
    edge: Edge, middle: Target, *, version: int, actor: Actor, request_id: str = "", hold: bool = False
) -> ChangeSet:
    with change_set(edge.project, actor, Verb.REATTACH, request_id=request_id) as changes:
        edge, middle = edge_as_seen(edge, version), existing_or_new(changes, middle)
        if middle.pk in (edge.child_id, edge.parent_id):
            raise UserError(f"{middle} is an end of that edge. Choose a third concept.")
        changes.update(middle, visible=True)
        accept_pair(changes, middle, edge.parent, edge.relation, hold)
        move(changes, edge, middle, hold)
        changes.describe(f"put {middle} between {edge.child} and {edge.parent}", edge)
    return changes.record

"""Taking a concept out of the taxonomy. It is never deleted, and its children are never lost."""

from enum import StrEnum

from django.db.models import Q

from curation.actions.changes import Changes
from curation.actions.edges import accept_pair, mark, pair
from curation.actions.history import change_set, concept_as_seen
from curation.actions.integrity import propose_or_hold
from curation.models import ChangeSet, Concept, Edge, Retirement, State, Verb
from curation.permissions import Actor
from curation.queries.hierarchy import related_to
from curation.queries.layers import described_edges
from pipeline.errors import UserError


class Heirs(StrEnum):
    """Where the children go, unless a concept is named."""

    UP = "up"
    UNPLACED = "unplaced"


def retire(
    concept: Concept,
    how: Retirement,
    *,
    actor: Actor,
    version: int,
    children_to: Concept | Heirs = Heirs.UP,
    replacement: Concept | None = None,
    fault: str = "",
    request_id: str = "",
) -> ChangeSet:
    """Its terms are struck out, unless another concept has them, so that no run brings it back."""
    with change_set(concept.project, actor, Verb.RETIRE, request_id=request_id) as changes:
        concept = concept_as_seen(changes, concept, version)
        if concept in (replacement, children_to):
            raise UserError(f"{concept} can't take its own place. Choose another concept.")
        if replacement:
            changes.update(replacement := concept_as_seen(changes, replacement), visible=True, curated=True)
        edges = list(
            described_edges().filter(Q(child=concept) | Q(parent=concept)).exclude(state=State.DORMANT).order_by("pk")
        )
        above = [edge for edge in edges if edge.is_live and edge.child == concept]
        below = [(edge, edge.state == State.ACCEPTED) for edge in edges if edge.is_live and edge.parent == concept]
        trusted = {edge.pk for edge in above if edge.state == State.ACCEPTED}
        mark(changes, edges, State.DORMANT, fault)
        for link in related_to([concept.pk]):
            changes.delete(link)
        for edge, was_accepted in below:
            if isinstance(children_to, Concept):
                if children_to != edge.child:
                    accept_pair(changes, edge.child, children_to, edge.relation, hold=True)
            elif children_to == Heirs.UP:
                for upper in (each for each in above if each.relation == edge.relation):
                    _pass_up(changes, edge, upper.parent, was_accepted and upper.pk in trusted)
        changes.update(
            concept,
            visible=False,
            retired=how,
            retirement_id=changes.record.pk,
            replacement_id=replacement and replacement.pk,
        )
        alone = [term for term in concept.terms.all() if not term.concepts.filter(visible=True).exists()]
        changes.update_all(alone, struck=True, is_root=False)
        changes.describe(_summary(concept, len(below), children_to), concept)
    return changes.record


def restore(concept: Concept, *, actor: Actor, request_id: str = "") -> ChangeSet:
    """Bring a deprecated or rejected concept back, unplaced. Reverting its retirement brings its edges back too."""
    with change_set(concept.project, actor, Verb.RETIRE, request_id=request_id) as changes:
        concept.refresh_from_db()
        if concept.retired not in (Retirement.DEPRECATED, Retirement.REJECTED):
            raise UserError(f"{concept} is neither deprecated nor rejected.")
        changes.update(concept, visible=True, curated=True, retired="", retirement_id=None, replacement_id=None)
        changes.update_all(list(concept.terms.all()), struck=False)
        changes.describe(f"restored {concept}", concept)
    return changes.record


def _pass_up(changes: Changes, edge: Edge, parent: Concept, is_certain: bool) -> None:
    """Two accepted edges imply the third. Otherwise it is a proposal, and an earlier rejection of it stands."""
    heir = pair(changes, edge.child, parent, edge.relation)
    if heir.state in (State.DORMANT, State.SUPERSEDED, State.HELD):
        changes.update(heir, position=edge.position, rank=edge.rank)
        propose_or_hold(changes, heir)
    if is_certain and heir.state == State.PROPOSED:
        mark(changes, [heir], State.ACCEPTED)


def _summary(concept: Concept, children: int, children_to: Concept | Heirs) -> str:
    where = {Heirs.UP: "moved up a level", Heirs.UNPLACED: "left to be placed"}
    fate = f"moved to {children_to}" if isinstance(children_to, Concept) else where[children_to]
    return f"{concept.retired} the concept {concept}" + (f", with {children:,} narrower {fate}" if children else "")

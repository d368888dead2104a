"""Making two concepts of one."""

from collections.abc import Collection

from django.db.models import Q

from curation.actions.changes import Changes
from curation.actions.concepts import add_sense, checked_label, claim_term, mint
from curation.actions.edges import accept_pair, mark
from curation.actions.history import Conflict, change_set, concept_as_seen
from curation.models import LIVE, Allotment, ChangeSet, Concept, Evidence, State, Verb
from curation.permissions import Actor
from curation.queries.evidence import all_evidence_of
from curation.queries.layers import described_edges


def split(
    concept: Concept,
    label: str,
    *,
    edges: Collection[int],
    evidence: Collection[int],
    version: int,
    actor: Actor,
    request_id: str = "",
) -> ChangeSet:
    """A new concept takes the chosen edges, above or below, and the chosen sentences. Both keep the old terms."""
    with change_set(concept.project, actor, Verb.SPLIT, request_id=request_id) as changes:
        concept = concept_as_seen(changes, concept, version)
        moving = list(described_edges().filter(Q(child=concept) | Q(parent=concept), state__in=LIVE, pk__in=edges))
        if len(moving) < len(set(edges)):
            raise Conflict(f"Some edges of {concept} have changed since you opened it. Nothing was saved.")
        new = mint(changes.project, checked_label(label))
        changes.update_all([concept, new], visible=True, curated=True)
        _divide_evidence(changes, concept, new, evidence)
        for term in concept.terms.all():
            add_sense(changes, term, new)
        if new.folded != concept.folded:
            claim_term(changes, new, new.label)
        mark(changes, moving, State.REJECTED)
        for edge in moving:
            child, parent = (new if end == concept else end for end in (edge.child, edge.parent))
            accept_pair(changes, child, parent, edge.relation)
        changes.describe(f"split {new} from {concept}", new)
    return changes.record


def _divide_evidence(changes: Changes, old: Concept, new: Concept, chosen: Collection[int]) -> None:
    rows = list(all_evidence_of(old))
    moving = {_place(each) for each in rows if each.pk in chosen}
    for each in {_place(each): each for each in rows}.values():
        allot(changes, each, new if _place(each) in moving else old)


def allot(changes: Changes, evidence: Evidence, concept: Concept) -> None:
    place = dict(zip(("term_id", "document_id", "start"), _place(evidence), strict=True))
    if earlier := Allotment.objects.filter(**place).first():
        changes.update(earlier, concept_id=concept.pk)
    else:
        changes.create(Allotment(concept=concept, **place))


def _place(evidence: Evidence) -> tuple[int, int, int]:
    return evidence.child_id, evidence.document_id, evidence.start

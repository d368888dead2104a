"""The concepts and edges that a run's proposal needs, made out of sight."""

from collections import defaultdict
from itertools import product

from django.db import transaction

from curation.actions.bulk import batches
from curation.formats.vocabulary import mint_iri
from curation.models import LIVE, Concept, Edge, Lookalike, Project, Sense
from curation.queries.layers import Layer
from pipeline.proposal import Proposal
from pipeline.terms.keys import fold


def prepare(layer: Layer, proposal: Proposal, terms: dict[str, int]) -> dict[tuple[str, str], int]:
    """The id of the edge for each chosen (child, parent). Two terms of one concept have none."""
    senses = _ensure_concepts(layer.project, proposal, terms)
    alike = {tuple(sorted((senses[e.one][0], senses[e.other][0]))): e.likeness for e in reversed(proposal.lookalikes)}
    rows = (
        Lookalike(project=layer.project, first_id=a, second_id=b, likeness=why)
        for (a, b), why in alike.items()
        if a != b
    )
    for batch in batches(rows):
        Lookalike.objects.bulk_create(batch, ignore_conflicts=True)
    return _ensure_edges(layer, proposal, senses)


def _ensure_concepts(project: Project, proposal: Proposal, terms: dict[str, int]) -> dict[str, list[int]]:
    """Each term's concepts. Rival parents get one too, which stays hidden until someone picks it."""
    senses = defaultdict(list)
    known = Sense.objects.filter(term__project=project).order_by("concept__retired", "-concept__curated", "concept_id")
    for key, concept in known.values_list("term__key", "concept_id"):
        senses[key].append(concept)
    for batch in batches(term for term in proposal.terms if term.key not in senses):
        iris = {mint_iri(project.base_iri, term.key): term for term in batch}
        rows = [
            Concept(project=project, iri=iri, label=term.label, folded=fold(term.label)) for iri, term in iris.items()
        ]
        # A person may have added the same concept meanwhile.
        with transaction.atomic():
            Concept.objects.bulk_create(rows, ignore_conflicts=True)
            for iri, concept in project.concepts.filter(iri__in=iris).values_list("iri", "pk"):
                senses[iris[iri].key].append(concept)
            made = (Sense(term_id=terms[term.key], concept_id=senses[term.key][0]) for term in batch)
            Sense.objects.bulk_create(made, ignore_conflicts=True)
    return senses


def _ensure_edges(layer: Layer, proposal: Proposal, senses: dict[str, list[int]]) -> dict[tuple[str, str], int]:
    """Where a term has been split, the senses that an edge joins already are the ones meant."""

    def existing() -> dict[tuple[int, int], tuple[int, bool]]:
        rows = layer.edges.values_list("child_id", "parent_id", "pk", "state")
        return {(child, parent): (pk, state in LIVE) for child, parent, pk, state in rows}

    edges, pairs = existing(), {}
    for term, parent in ((lower, each.parent) for lower in proposal.terms for each in lower.parents):
        if set(senses[term.key]).isdisjoint(senses[parent]):
            ends = product(senses[term.key], senses[parent])
            pairs[term.key, parent] = max(ends, key=lambda pair: pair in edges and edges[pair][1])
    for batch in batches(pair for pair in dict.fromkeys(pairs.values()) if pair not in edges):
        rows = [Edge(project=layer.project, relation=layer.relation, child_id=a, parent_id=b) for a, b in batch]
        # A reviewer may have made the same edge meanwhile.
        Edge.objects.bulk_create(rows, ignore_conflicts=True)
    edges = existing()
    return {keys: edges[pair][0] for keys, pair in pairs.items()}

"""Writing a run's result, in short transactions and out of sight. `publishing` then shows it."""

import json
import re
from bisect import bisect
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from functools import cache

from django.db import models, transaction

from curation.actions.bulk import BATCH_ROWS, Row, batches, insert
from curation.actions.jobs import while_running
from curation.actions.terms import ensure_terms
from curation.formats.vocabulary import mint_iri
from curation.models import Candidate, Concept, Document, Edge, Evidence, Project, Run, RunKind, RunTerm, Term
from curation.queries.layers import Layer
from pipeline import proposal as proposed
from pipeline.corpus.documents import Quotation
from pipeline.progress import Progress, Stage
from pipeline.terms.keys import fold

Sense = Term.concepts.through


def record(run: Run, proposal: proposed.Proposal, documents: Sequence[Document], progress: Progress) -> None:
    """`documents` are in the order that the proposal's quotations count them."""
    progress(Stage.SAVING, 0)
    terms = ensure_terms(run.project, {term.key: term.label for term in proposal.terms})
    edges: dict[tuple[str, str], int] = {}
    if run.kind == RunKind.TAXONOMY:
        edges = _ensure_edges(
            Layer(run.project, run.relation), proposal, _ensure_concepts(run.project, proposal, terms)
        )
    tables: list[tuple[type[models.Model], Iterable[Row]]] = [
        (RunTerm, _run_terms(run, proposal, terms)),
        (Evidence, _evidence(run, proposal, terms, documents)),
        (Candidate, _candidates(run, proposal, terms, edges)),
    ]
    for done, (model, rows) in enumerate(tables, start=1):
        for batch in batches(rows, 2 * BATCH_ROWS):
            progress(Stage.SAVING, done / (len(tables) + 1))
            insert(model, batch)
    while_running(run).update(counts=[asdict(count) for count in proposal.counts])


def _ensure_concepts(project: Project, proposal: proposed.Proposal, terms: dict[str, int]) -> dict[str, int]:
    """Each term's concept. Rival parents get one too, which stays hidden until someone picks it."""
    senses = Sense.objects.filter(term__project=project).order_by("-concept_id")
    concepts = dict(senses.values_list("term__key", "concept_id"))
    for batch in batches(term for term in proposal.terms if term.key not in concepts):
        rows = [
            Concept(
                project=project, iri=mint_iri(project.base_iri, term.key), label=term.label, folded=fold(term.label)
            )
            for term in batch
        ]
        with transaction.atomic():
            Concept.objects.bulk_create(rows)
            concepts.update((term.key, row.pk) for term, row in zip(batch, rows, strict=True))
            Sense.objects.bulk_create(Sense(term_id=terms[term.key], concept_id=concepts[term.key]) for term in batch)
    return concepts


def _ensure_edges(layer: Layer, proposal: proposed.Proposal, concepts: dict[str, int]) -> dict[tuple[str, str], int]:
    pairs = {
        (term.key, each.parent): (concepts[term.key], concepts[each.parent])
        for term in proposal.terms
        for each in term.parents
    }

    def existing() -> dict[tuple[int, int], int]:
        rows = layer.edges.values_list("child_id", "parent_id", "pk")
        return {(child, parent): pk for child, parent, pk in rows}

    ids = existing()
    for batch in batches(pair for pair in pairs.values() if pair not in ids):
        rows = [
            Edge(project=layer.project, relation=layer.relation, child_id=child, parent_id=parent)
            for child, parent in batch
        ]
        # A reviewer may have made the same edge meanwhile.
        Edge.objects.bulk_create(rows, ignore_conflicts=True)
    ids = existing()
    return {keys: ids[pair] for keys, pair in pairs.items()}


def _run_terms(run: Run, proposal: proposed.Proposal, terms: dict[str, int]) -> Iterable[Row]:
    for term in proposal.terms:
        yield dict(
            run_id=run.pk,
            term_id=terms[term.key],
            label=term.label,
            origin=str(term.origin),
            in_taxonomy=term.in_taxonomy,
            is_top=term.is_top,
            score=term.score,
            frequency=term.frequency,
            variants=json.dumps(term.variants),
        )


def _candidates(
    run: Run, proposal: proposed.Proposal, terms: dict[str, int], edges: dict[tuple[str, str], int]
) -> Iterable[Row]:
    pairs = ((term, each) for term in proposal.terms for each in term.candidates)
    for position, (term, each) in enumerate(pairs, start=1):
        yield dict(
            run_id=run.pk,
            child_id=terms[term.key],
            parent_id=terms[each.parent],
            position=position,
            confidence=each.confidence,
            basis=str(each.basis),
            chosen=each.chosen,
            edge_id=edges.get((term.key, each.parent)),
        )


def _evidence(
    run: Run, proposal: proposed.Proposal, terms: dict[str, int], documents: Sequence[Document]
) -> Iterable[Row]:
    @cache
    def line_ends(document: int) -> list[int]:
        return [found.start() for found in re.finditer("\n", documents[document].text)]

    def row(child: str, quotation: Quotation, support: proposed.Evidence | None = None) -> Row:
        document = documents[quotation.document]
        hypernym_start, hypernym_end = quotation.hypernym or (None, None)
        return dict(
            run_id=run.pk,
            child_id=terms[child],
            document_id=document.pk,
            paragraph=bisect(line_ends(quotation.document), quotation.start) + 1,
            start=quotation.start,
            end=quotation.end,
            term_start=quotation.term[0],
            term_end=quotation.term[1],
            hypernym_start=hypernym_start,
            hypernym_end=hypernym_end,
            quotation=document.text[quotation.start : quotation.end],
            parent_id=terms[support.parent] if support else None,
            basis=str(support.basis) if support else "",
            domain_weight=support.domain_weight if support else None,
        )

    for each in proposal.evidence:
        yield row(each.child, each.quotation, each)
    for term in proposal.terms:
        if term.context:
            yield row(term.key, term.context)

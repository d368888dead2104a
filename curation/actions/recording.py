"""Writing a run's result, in short transactions and out of sight. `publishing` then shows it."""

import json
import re
from bisect import bisect
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict
from functools import cache

from django.db import models

from curation.actions.bulk import BATCH_ROWS, Row, batches, delete_in_batches, insert
from curation.actions.corpus import store_documents
from curation.actions.jobs import still_mine, while_running
from curation.actions.preparing import prepare
from curation.actions.terms import ensure_terms
from curation.models import Candidate, Document, Evidence, Leads, Run, RunKind, RunTerm
from curation.queries.layers import Layer
from pipeline import proposal as proposed
from pipeline.corpus import documents as plain
from pipeline.corpus.documents import Quotation
from pipeline.progress import Progress, Stage
from pipeline.ranking.urgency import urgency_ranks


def record(run: Run, proposal: proposed.Proposal, documents: Sequence[Document], progress: Progress) -> None:
    """`documents` are in the order that the proposal's quotations count them. Its `pages` follow them."""
    progress(Stage.SAVING, 0)
    _forget_earlier_attempt(run)
    documents = [*documents, *_store_pages(run, proposal.pages)]
    terms = ensure_terms(run.project, {term.key: term.label for term in proposal.terms})
    edges = prepare(Layer(run.project, run.relation), proposal, terms) if run.kind == RunKind.TAXONOMY else {}
    tables: list[tuple[type[models.Model], Iterable[Row]]] = [
        (RunTerm, _run_terms(run, proposal, terms)),
        (Evidence, _evidence(run, proposal, terms, documents)),
        (Candidate, _candidates(run, proposal, terms, edges)),
        (Leads, _leads(run, proposal, terms)),
    ]
    for done, (model, rows) in enumerate(tables, start=1):
        for batch in batches(rows, 2 * BATCH_ROWS):
            progress(Stage.SAVING, done / (len(tables) + 1))
            with still_mine(run):
                insert(model, batch)
    while_running(run).update(counts=[asdict(count) for count in proposal.counts], warning=proposal.warning)


def _forget_earlier_attempt(run: Run) -> None:
    """A run starts again if its worker was killed, perhaps in the middle of writing."""
    for rows in (run.terms, run.evidence, run.candidates, run.leads):
        delete_in_batches(rows.all(), within=lambda: still_mine(run))
    with still_mine(run):
        run.pages.clear()


def _store_pages(run: Run, pages: Sequence[plain.Document]) -> list[Document]:
    """A lead that an earlier run looked up keeps its row, and with it what people said of its sentences."""
    store_documents(run.project, pages)
    rows: dict[str, Document] = {}
    for batch in batches(each.digest for each in pages):
        stored = list(run.project.documents.filter(is_reference=True, digest__in=batch))
        run.pages.add(*stored)
        rows |= {row.digest: row for row in stored}
    return [rows[each.digest] for each in pages]


def _leads(run: Run, proposal: proposed.Proposal, terms: dict[str, int]) -> Iterable[Row]:
    def listed(values: Mapping[str, float]) -> str:
        return json.dumps([(terms[key], value) for key, value in values.items()], separators=(",", ":"))

    for key, leads in proposal.leads.items():
        yield dict(
            run_id=run.pk,
            term_id=terms[key],
            merits=listed(leads.merits),
            alike=listed(leads.alike),
            expected=leads.expected,
        )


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
    ranks = urgency_ranks(proposal)
    for position, (term, each) in enumerate(pairs, start=1):
        yield dict(
            run_id=run.pk,
            child_id=terms[term.key],
            parent_id=terms[each.parent],
            position=position,
            rank=ranks.get((term.key, each.parent), 0),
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
            relation=run.relation,
            domain_weight=support.domain_weight if support else None,
        )

    for each in proposal.evidence:
        yield row(each.child, each.quotation, each)
    for term in proposal.terms:
        if term.context:
            yield row(term.key, term.context)

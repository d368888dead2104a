"""What a person selects in a document: a new concept, or evidence for an edge."""

import re

from curation.actions.changes import Changes
from curation.actions.concepts import add_sense, new_concept, term_named
from curation.actions.edges import accept_pair
from curation.actions.history import change_set, concept_as_seen
from curation.actions.splitting import allot
from curation.models import ChangeSet, Concept, Document, Evidence, Relation, Term, Verb
from curation.permissions import Actor
from curation.queries.excerpts import Excerpt
from pipeline.errors import UserError

BY_A_PERSON = "chosen by a person"


def add_selected_concept(excerpt: Excerpt, label: str, *, actor: Actor, request_id: str = "") -> ChangeSet:
    """The sentence around the selection becomes the concept's context."""
    with change_set(excerpt.document.project, actor, Verb.ADD, request_id=request_id) as changes:
        concept = new_concept(changes, label)
        _store(changes, excerpt.document, excerpt.sentence(), concept, term_start=excerpt.start, term_end=excerpt.end)
        changes.describe(f"added {concept}", concept)
    return changes.record


def cite(
    excerpt: Excerpt,
    child: Concept,
    parent: Concept,
    *,
    actor: Actor,
    relation: str = Relation.IS_A,
    request_id: str = "",
    hold: bool = False,
) -> ChangeSet:
    """Accept the edge, with the selection as its evidence."""
    with change_set(excerpt.document.project, actor, Verb.ATTACH, request_id=request_id) as changes:
        child = concept_as_seen(changes, child)
        changes.update(child, visible=True)
        edge = accept_pair(changes, child, parent, relation, hold)
        support = {"parent": _term_of(changes, parent), "relation": relation}
        if Evidence.objects.filter(
            run=None, child__concepts=child, document=excerpt.document, start=excerpt.start, **support
        ).exists():
            raise UserError("That passage is evidence for that edge already.")
        spans = (*_find(child.label, excerpt), *_find(parent.label, excerpt))
        marks = dict(zip(("term_start", "term_end", "hypernym_start", "hypernym_end"), spans, strict=True))
        _store(changes, excerpt.document, (excerpt.start, excerpt.end), child, basis=BY_A_PERSON, **support, **marks)
        changes.describe(f"quoted {excerpt.document.name} for {edge}", edge)
    return changes.record


def _store(changes: Changes, document: Document, span: tuple[int, int], concept: Concept, **values: object) -> None:
    (start, end), term = span, _term_of(changes, concept)
    place = {"document": document, "paragraph": document.text.count("\n", 0, start) + 1, "start": start, "end": end}
    evidence = changes.create(Evidence(child=term, quotation=document.text[start:end], **place, **values))
    if term.concepts.count() > 1:
        allot(changes, evidence, concept)


def _term_of(changes: Changes, concept: Concept) -> Term:
    term = concept.terms.order_by("pk").first() or term_named(changes.project, concept.label)
    add_sense(changes, term, concept)
    return term


def _find(label: str, excerpt: Excerpt) -> tuple[int, int]:
    found = re.search(rf"\b{re.escape(label)}\w{{0,2}}\b", excerpt.text, re.IGNORECASE)
    return (excerpt.start + found.start(), excerpt.start + found.end()) if found else (excerpt.start, excerpt.start)

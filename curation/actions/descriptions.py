"""Labels, notes, related concepts and mappings."""

from collections.abc import Iterator
from contextlib import contextmanager

from curation.actions.changes import Changes
from curation.actions.concepts import checked_label, claim_term
from curation.actions.history import Conflict, change_set, concept_as_seen
from curation.actions.integrity import refuse_related_in_line
from curation.formats.vocabulary import checked_iri, checked_language
from curation.models import ChangeSet, Concept, Label, Mapping, Note, Related, Verb
from curation.permissions import Actor
from curation.queries.hierarchy import related_to
from pipeline import limits
from pipeline.corpus.readers.characters import one_line
from pipeline.errors import UserError
from pipeline.terms.keys import fold


@contextmanager
def _editing(
    concept: Concept, actor: Actor, request_id: str, version: int | None = None
) -> Iterator[tuple[Changes, Concept]]:
    """Adding overwrites nobody's work, so only what replaces or removes something gives a `version`."""
    with change_set(concept.project, actor, Verb.EDIT, request_id=request_id) as changes:
        concept = concept_as_seen(changes, concept, version)
        changes.update(concept, curated=True)
        yield changes, concept


def add_label(
    concept: Concept, kind: str, text: str, language: str, *, actor: Actor, request_id: str = ""
) -> ChangeSet:
    with _editing(concept, actor, request_id) as (changes, concept):
        kind, text, language = Label.Kind(kind), checked_label(text), checked_language(language)
        in_language, is_own = (
            concept.labels.filter(language=language),
            language == concept.label_language(changes.project),
        )
        if (is_own and text == concept.label) or in_language.filter(text=text).exists():
            raise UserError(f"{concept} has the label “{text}” in that language already.")
        if kind == Label.Kind.PREFERRED and (is_own or in_language.filter(kind=kind).exists()):
            raise UserError(f"{concept} has a preferred label in that language already. Rename or remove that one.")
        changes.create(Label(concept=concept, kind=kind, language=language, text=text, folded=fold(text)))
        if language == changes.project.language:
            claim_term(changes, concept, text)
        changes.describe(f"gave {concept} the {kind.label.lower()} “{text}” ({language})", concept)
    return changes.record


def add_note(
    concept: Concept, kind: str, text: str, language: str, *, actor: Actor, source: str = "", request_id: str = ""
) -> ChangeSet:
    with _editing(concept, actor, request_id) as (changes, concept):
        values = {"kind": Note.Kind(kind), "text": checked_text(text), "language": checked_language(language)}
        if concept.notes.filter(**values).exists():
            raise UserError(f"{concept} has that text already.")
        changes.create(Note(concept=concept, source=source, **values))
        changes.describe(f"gave {concept} the {Note.Kind(kind).label.lower()} “{shortened(text)}”", concept)
    return changes.record


def rewrite_note(
    concept: Concept, note_id: int, text: str, *, version: int, actor: Actor, request_id: str = ""
) -> ChangeSet:
    with _editing(concept, actor, request_id, version) as (changes, concept):
        if (note := concept.notes.filter(pk=note_id).first()) is None:
            raise Conflict("That note has been removed. Nothing was saved.")
        changes.update(note, text=checked_text(text))
        changes.describe(f"changed the {note.get_kind_display().lower()} of {concept} to “{shortened(text)}”", concept)
    return changes.record


def relate(concept: Concept, other: Concept, *, actor: Actor, request_id: str = "") -> ChangeSet:
    with _editing(concept, actor, request_id) as (changes, concept):
        other = concept_as_seen(changes, other)
        first, second = sorted([concept.pk, other.pk])
        if first == second or Related.objects.filter(first=first, second=second).exists():
            raise UserError(
                f"{concept} is related to {other} already." if first != second else "Choose another concept."
            )
        refuse_related_in_line(first, second)
        changes.update(other, curated=True, visible=True)
        changes.create(Related(first_id=first, second_id=second))
        changes.describe(f"related {concept} to {other}", concept)
    return changes.record


def add_mapping(concept: Concept, kind: str, iri: str, *, actor: Actor, request_id: str = "") -> ChangeSet:
    with _editing(concept, actor, request_id) as (changes, concept):
        iri = checked_iri(iri.strip())
        if concept.mappings.filter(iri=iri).exists():
            raise UserError(f"{concept} is mapped to that IRI already. Remove that mapping first.")
        if changes.project.concepts.filter(iri=iri).exists():
            raise UserError("That IRI is one of this project's own. A mapping leads to another vocabulary.")
        changes.create(Mapping(concept=concept, kind=Mapping.Kind(kind), iri=iri))
        changes.describe(f"mapped {concept} to {iri}", concept)
    return changes.record


def remove(concept: Concept, what: str, row_id: int, *, version: int, actor: Actor, request_id: str = "") -> ChangeSet:
    """`what` is "label", "note", "mapping" or "link"."""
    with _editing(concept, actor, request_id, version) as (changes, concept):
        rows = {
            "label": concept.labels,
            "note": concept.notes,
            "mapping": concept.mappings,
            "link": related_to([concept.pk]),
        }
        if what not in rows or (row := rows[what].filter(pk=row_id).first()) is None:  # type: ignore[attr-defined]
            raise Conflict("That has been removed already.")
        named = (
            f"between {row.first} and {row.second}"
            if what == "link"
            else f"“{shortened(row.iri if what == 'mapping' else row.text)}” from {concept}"
        )
        changes.delete(row)
        changes.describe(f"removed the {what} {named}", concept)
    return changes.record


def checked_text(text: str) -> str:
    """Lines are kept, and characters that RDF/XML can't hold are not."""
    text = "\n".join(map(one_line, text.splitlines())).strip()
    if not 0 < len(text) <= limits.NOTE_CHARACTERS:
        raise UserError(f"The text needs from 1 to {limits.NOTE_CHARACTERS:,} characters.")
    return text


def shortened(text: str) -> str:
    text = one_line(text)
    return text if len(text) <= 200 else f"{text[:199]}…"

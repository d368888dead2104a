"""An import's rows: written out of sight in short transactions, shown by one action, and withdrawn by another."""

from collections.abc import Iterable, Iterator

from django.db import transaction
from django.db.models import F

from curation.actions.bulk import Row, batches, defaults, insert_all
from curation.actions.changes import Changes
from curation.actions.counts import recount
from curation.actions.terms import ensure_terms
from curation.formats import vocabulary as plain
from curation.models import (
    Concept,
    Edge,
    EdgeOrigin,
    Extra,
    Import,
    Label,
    Mapping,
    Note,
    Related,
    Relation,
    Sense,
    State,
)
from curation.queries.imports import Matches
from curation.queries.layers import Layer
from pipeline import limits
from pipeline.terms.keys import fold, term_key


def stage(imported: Import, vocabulary: plain.Vocabulary, found: Matches) -> dict[str, int]:
    """Write the new concepts, hidden, and the new edges, dormant. Returns the id for each of the file's IRIs."""
    project, new = imported.project, [each for each in vocabulary.concepts if each.iri not in found.existing]
    _reuse_hidden(imported, new)
    usual = defaults(Concept) | dict(project_id=project.pk, imported_id=imported.pk)
    insert_all(Concept, (usual | _fields(each) for each in new))
    ids = dict(project.concepts.values_list("iri", "pk")) | found.existing
    describe(imported, new, ids)
    folded = {each.iri: fold(each.label) for each in vocabulary.concepts}
    usual = defaults(Edge) | dict(project_id=project.pk, origin=EdgeOrigin.IMPORTED.value, state=State.DORMANT.value)
    rows = (
        usual
        | dict(
            child_id=ids[e.child],
            parent_id=ids[e.parent],
            relation=str(e.relation),
            child_folded=folded[e.child],
            imported_id=imported.pk,
        )
        for e in vocabulary.edges
    )
    insert_all(Edge, rows)
    return ids


def _fields(concept: plain.Concept) -> Row:
    return dict(
        iri=concept.iri,
        label=concept.label,
        folded=fold(concept.label),
        language=concept.language,
        flaw=str(concept.flaw),
    )


def _reuse_hidden(imported: Import, new: list[plain.Concept]) -> None:
    """A rival parent, or what an undone or failed import left, may have the IRI already."""
    hidden = imported.project.concepts.filter(visible=False, retired="")
    rows = {row[0]: row[1:] for row in hidden.values_list("iri", "pk", "label", "language", "flaw")}
    for batch in batches(each for each in new if each.iri in rows):
        ids = [rows[each.iri][0] for each in batch]
        with transaction.atomic():
            Concept.objects.filter(pk__in=ids).update(imported=imported)
            for model in (Label, Note, Mapping, Extra):
                model.objects.filter(concept__in=ids).delete()
            for each in (e for e in batch if rows[e.iri][1:] != (e.label, e.language, e.flaw)):
                Concept.objects.filter(pk=rows[each.iri][0]).update(**_fields(each))
                Edge.objects.filter(child=rows[each.iri][0]).update(child_folded=fold(each.label))


def describe(imported: Import, concepts: list[plain.Concept], ids: dict[str, int]) -> None:
    def rows(field: str) -> Iterator[Row]:
        for concept in concepts:
            for value in getattr(concept, field):
                yield dict(imported_id=imported.pk, concept_id=ids[concept.iri], **value._asdict())

    insert_all(Label, (each | dict(folded=fold(each["text"])) for each in rows("other_labels")))
    insert_all(Note, rows("notes"))
    insert_all(Mapping, rows("mappings"))
    place = dict(imported_id=imported.pk, project_id=imported.project_id)
    extras = (e for e in concepts if e.extras or e.schemes)
    insert_all(
        Extra, (place | dict(concept_id=ids[e.iri], schemes=" ".join(e.schemes), statements=e.extras) for e in extras)
    )


def tie_terms(imported: Import, concepts: Iterable[plain.Concept], ids: dict[str, int]) -> None:
    """So that runs know the concepts by their labels. A synonym yields to a preferred label."""
    project, senses, synonyms = imported.project, [], []
    for concept in (each for each in concepts if not each.deprecation):
        senses.append((concept.label, ids[concept.iri]))
        own = (
            e for e in concept.other_labels if e.language.partition("-")[0] == project.language and e.kind != "hidden"
        )
        synonyms += [(each.text, ids[concept.iri]) for each in own]
    keyed = [(term_key(label), label, concept) for label, concept in senses]
    taken = {key for key, _, _ in keyed} | set(
        project.terms.filter(concepts__visible=True).values_list("key", flat=True)
    )
    keyed += [(key, label, concept) for label, concept in synonyms if (key := term_key(label)) not in taken]
    keyed = [each for each in keyed if 0 < len(each[0]) <= limits.LABEL_CHARACTERS]
    terms = ensure_terms(project, {key: label for key, label, _ in reversed(keyed)})
    insert_all(Sense, (dict(term_id=terms[key], concept_id=concept) for key, _, concept in keyed))


def withdraw_import(changes: Changes, imported: Import) -> None:
    """Hide what it brought. Its changes to what was there before are in the log, like any action's."""
    project = changes.project
    for model in (Label, Note, Mapping, Related, Extra):
        model.objects.filter(imported=imported).delete()
    brought = project.concepts.filter(imported=imported)
    Sense.objects.filter(concept__in=brought).delete()
    project.edges.filter(imported=imported).update(state=State.DORMANT, decision=None, version=F("version") + 1)
    brought.update(
        visible=False, curated=False, retired="", replacement=None, is_top=False, is_top_whole=False, imported=None
    )
    for relation in Relation.values:
        recount(Layer(project, relation))
    changes.relabelled()

"""Showing a staged import, all at once, around what the project has. An import never overrides a person."""

from collections import defaultdict
from dataclasses import replace

from django.db.models import F

from curation.actions.bulk import batches, insert_all
from curation.actions.changes import Changes
from curation.actions.counts import recount
from curation.actions.holding import hold_clashes, hold_loops
from curation.actions.staging import describe
from curation.formats import vocabulary as plain
from curation.models import (
    DECIDED,
    Concept,
    Edge,
    EdgeOrigin,
    Extra,
    Import,
    Label,
    Note,
    Related,
    Relation,
    Retirement,
    State,
)
from curation.queries.imports import Matches
from curation.queries.layers import COLUMNS, Layer


def join(changes: Changes, imported: Import, vocabulary: plain.Vocabulary, found: Matches, ids: dict[str, int]) -> None:
    project = changes.project
    old = Concept.objects.in_bulk(found.existing.values())
    retired = {pk for pk, concept in old.items() if concept.retired}
    project.concepts.filter(imported=imported).update(visible=True, curated=True)
    _show_edges(changes, imported, vocabulary, ids, retired)
    _add_to_existing(
        changes, imported, [each for each in vocabulary.concepts if each.iri in found.existing], found, old
    )
    new = [each for each in vocabulary.concepts if each.iri not in found.existing]
    _mark_tops(vocabulary, new, ids)
    _deprecate([each for each in new if each.deprecation], ids)
    links = {(ids[e.iri], ids[other]) for e in vocabulary.concepts for other in e.related if ids[e.iri] < ids[other]}
    insert_all(
        Related,
        (dict(imported_id=imported.pk, first_id=a, second_id=b) for a, b in sorted(links) if not {a, b} & retired),
    )
    if vocabulary.extras:
        Extra.objects.create(imported=imported, project=project, statements=vocabulary.extras)
    blanks = {
        "scheme_iri": vocabulary.scheme,
        "licence": vocabulary.licence[:500],
        "description": vocabulary.description,
    }
    changes.update(project, **{name: value for name, value in blanks.items() if not getattr(project, name)})
    changes.write_counts()
    layers = [
        Layer(project, relation)
        for relation in {Relation.IS_A.value, *(str(each.relation) for each in vocabulary.edges)}
    ]
    if old:
        for layer in layers:
            hold_loops(layer, imported)
        hold_clashes(project)
    for layer in layers:
        recount(layer)
    changes.relabelled()


def _show_edges(
    changes: Changes, imported: Import, vocabulary: plain.Vocabulary, ids: dict[str, int], retired: set[int]
) -> None:
    rows = changes.project.edges.values_list("child", "parent", "relation", "pk", "state")
    stored = {row[:3]: row[3:] for row in rows}
    dormant, unreviewed = defaultdict(list), []
    for edge in vocabulary.edges:
        child, parent = ids[edge.child], ids[edge.parent]
        pk, state = stored[child, parent, edge.relation]
        if state in DECIDED or child in retired or parent in retired:
            continue
        if state == State.DORMANT:
            dormant[edge.status, edge.confidence].append(pk)
        elif state == State.PROPOSED and edge.status == State.ACCEPTED:
            unreviewed.append(pk)
    for (state, confidence), edges in dormant.items():
        for batch in batches(edges, 10_000):
            Edge.objects.filter(pk__in=batch).update(
                state=state,
                confidence=confidence,
                origin=EdgeOrigin.IMPORTED,
                imported=imported,
                rank=F("pk"),
                position=F("pk"),
            )
    changes.update_all(
        list(Edge.objects.in_bulk(unreviewed).values()), state=State.ACCEPTED, decision_id=changes.record.pk
    )


def _add_to_existing(
    changes: Changes, imported: Import, concepts: list[plain.Concept], found: Matches, old: dict[int, Concept]
) -> None:
    """Their labels stay, and they gain whatever else the file says that they lack."""
    if not concepts:
        return
    project, own = changes.project, {"concept__project": changes.project}
    preferred = set(Label.objects.filter(kind="preferred", **own).values_list("concept", "language"))
    notes = set(Note.objects.filter(**own).values_list("concept", "kind", "text", "language"))
    gains = []
    for concept in concepts:
        row = old[found.existing[concept.iri]]
        changes.update(row, iri=concept.iri)
        language, labels = row.label_language(project), []
        for label in (
            plain.Label("preferred", concept.label, concept.language or project.language),
            *concept.other_labels,
        ):
            is_second = label.kind == "preferred" and (
                label.language == language or (row.pk, label.language) in preferred
            )
            if (label.text, label.language) != (row.label, language):
                labels.append(label._replace(kind="alternative") if is_second else label)
        gains.append(
            replace(
                concept,
                other_labels=tuple(labels),
                notes=tuple(e for e in concept.notes if (row.pk, *e[:3]) not in notes),
            )
        )
    changes.update_all([each for each in old.values() if not each.retired], curated=True, visible=True)
    describe(imported, gains, found.existing)


def _mark_tops(vocabulary: plain.Vocabulary, new: list[plain.Concept], ids: dict[str, int]) -> None:
    """A concept with no edge at all is an orphan, unless the file calls it a top concept."""
    for relation, columns in COLUMNS.items():
        edges = [each for each in vocabulary.edges if each.relation == relation and each.status != State.HELD]
        parents, children = {each.parent for each in edges}, {each.child for each in edges}
        tops = (
            e for e in new if e.iri not in children and (e.iri in parents or (e.is_top and relation == Relation.IS_A))
        )
        for batch in batches(ids[each.iri] for each in tops):
            Concept.objects.filter(pk__in=batch).update(**{columns.top: True})


def _deprecate(concepts: list[plain.Concept], ids: dict[str, int]) -> None:
    by_replacement = defaultdict(list)
    for concept in concepts:
        by_replacement[ids.get(concept.deprecation.replacement or "") if concept.deprecation else None].append(
            ids[concept.iri]
        )
    for replacement, gone in by_replacement.items():
        for batch in batches(gone):
            Concept.objects.filter(pk__in=batch).update(
                visible=False, retired=Retirement.DEPRECATED, replacement=replacement
            )

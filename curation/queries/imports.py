"""How a vocabulary that was read stands to the project that it is to join."""

from collections import Counter
from dataclasses import dataclass

from curation.formats import vocabulary as plain
from curation.formats.remarks import Remarks
from curation.models import Project, Relation, State
from pipeline.terms.keys import term_key

SAME_NAME = "Learned concepts with the same name as one in the file, whose IRI they will take"


@dataclass(frozen=True)
class Matches:
    """By the file's IRIs: the project's concepts that are the same, and which of them were matched by name alone."""

    existing: dict[str, int]
    by_name: set[str]


def matches(project: Project, vocabulary: plain.Vocabulary, match_labels: bool) -> Matches:
    """A concept that was released or imported has an IRI that others rely on, and is never matched by name."""
    known = list(project.concepts.values_list("iri", "pk", "label", "visible", "retired", "released", "imported"))
    iris = {each.iri for each in vocabulary.concepts}
    existing = {iri: pk for iri, pk, _, visible, retired, *_ in known if iri in iris and (visible or retired)}
    free = [
        (term_key(row[2]), row[1])
        for row in known
        if match_labels and row[3] and row[0] not in iris and not any(row[5:])
    ]
    if not free:
        return Matches(existing, set())
    taken = {row[0] for row in known}
    new = [
        (term_key(each.label), each.iri)
        for each in vocabulary.concepts
        if each.iri not in taken and not each.deprecation
    ]
    ours, theirs, by_key = Counter(key for key, _ in free), Counter(key for key, _ in new), dict(free)
    named = {iri: by_key[key] for key, iri in new if key and ours[key] == theirs[key] == 1}
    return Matches(existing | named, set(named))


def preview(project: Project, vocabulary: plain.Vocabulary, remarks: Remarks, as_reference: bool) -> dict[str, object]:
    found = matches(project, vocabulary, match_labels=True)
    if not as_reference:
        _conflicts(project, vocabulary, found, remarks)
    concepts, live = vocabulary.concepts, [each for each in vocabulary.concepts if not each.deprecation]
    relations = Counter(each.relation for each in vocabulary.edges)
    counts = {
        "Concepts": len(live),
        "Already in the project": len(found.existing),
        "Deprecated concepts": len(concepts) - len(live),
        "Is-a edges": relations[Relation.IS_A],
        "Part-of edges": relations[Relation.PART_OF],
        "Other labels": sum(len(each.other_labels) for each in concepts),
        "Definitions and notes": sum(len(each.notes) for each in concepts),
        "Related links": sum(len(each.related) for each in concepts) // 2,
        "Mappings": sum(len(each.mappings) for each in concepts),
        "Other statements, kept for export": vocabulary.extras.count("\n")
        + sum(each.extras.count("\n") for each in concepts),
    }
    languages = {e.language or vocabulary.language for e in concepts} | {
        e.language for c in concepts for e in c.other_labels
    }
    return {
        "counts": [(name, number) for name, number in counts.items() if number or name in ("Concepts", "Is-a edges")],
        "languages": sorted(languages),
        "remarks": remarks.listed(),
    }


def _conflicts(project: Project, vocabulary: plain.Vocabulary, found: Matches, remarks: Remarks) -> None:
    ours = {pk: row for pk, *row in project.concepts.values_list("pk", "label", "retired")} if found.existing else {}
    for concept in (each for each in vocabulary.concepts if each.iri in found.existing):
        label, retired = ours[found.existing[concept.iri]]
        if concept.iri in found.by_name:
            remarks.add(SAME_NAME, label)
        elif label != concept.label:
            remarks.add(
                "Concepts with another label here, which stays; the file's becomes a synonym",
                f"{label} / {concept.label}",
            )
        if bool(retired) != bool(concept.deprecation):
            remarks.add("Concepts that are retired on one side only, and stay as they are here", label)
    rejected = set(project.edges.filter(state=State.REJECTED).values_list("child", "parent", "relation"))
    for edge in vocabulary.edges:
        child, parent = found.existing.get(edge.child), found.existing.get(edge.parent)
        if (child, parent, edge.relation) in rejected:
            remarks.add(
                "Edges that were rejected here, and stay rejected",
                f"{ours[child or 0][0]} under {ours[parent or 0][0]}",
            )
        if edge.evidence:
            remarks.add(
                "Edges whose quotations are not kept, since evidence must point into a document", edge.evidence[0].text
            )

"""Making what was read fit SKOS's rules and the database's, and saying what that changed."""

import re
from collections import Counter, defaultdict
from dataclasses import replace

import networkx as nx

from curation.formats.remarks import Remarks
from curation.formats.vocabulary import Concept, Edge, Flaw, Label, Mapping, Note, Vocabulary
from pipeline import limits
from pipeline.corpus.readers.characters import one_line, printable
from pipeline.errors import UserError
from pipeline.proposal import Relation
from pipeline.terms.keys import fold

LOOPS = "Loops, in each of which one edge is held for a decision"
_KIND_ORDER = {"preferred": 0, "alternative": 1, "hidden": 2}


def made_sound(vocabulary: Vocabulary, remarks: Remarks) -> Vocabulary:
    """Readers leave each concept's `label` empty, and put all its labels in `other_labels`."""
    if not vocabulary.concepts:
        raise UserError("has no concepts")
    if len(vocabulary.concepts) > limits.VOCABULARY_CONCEPTS:
        raise UserError(f"has more than {limits.VOCABULARY_CONCEPTS:,} concepts")
    known, related = {each.iri for each in vocabulary.concepts}, defaultdict(set)
    for concept in vocabulary.concepts:
        for other in (each for each in concept.related if each in known and each != concept.iri):
            related[concept.iri].add(other)
            related[other].add(concept.iri)
    concepts = [
        _sound(each, tuple(sorted(related.get(each.iri, ()))), vocabulary.language, remarks)
        for each in vocabulary.concepts
    ]
    edges = _held_where_looping(vocabulary.edges, {each.iri: each.label for each in concepts}, remarks)
    texts = {name: one_line(getattr(vocabulary, name)) for name in ("title", "description", "licence")}
    concepts.sort(key=lambda each: (fold(each.label), each.iri))
    return replace(vocabulary, concepts=concepts, edges=edges, **texts)  # type: ignore[arg-type]


def _sound(concept: Concept, related: tuple[str, ...], language: str, remarks: Remarks) -> Concept:
    if len(concept.iri) > limits.IRI_CHARACTERS or any(
        len(each.iri) > limits.IRI_CHARACTERS for each in concept.mappings
    ):
        raise UserError(f"has an IRI of more than {limits.IRI_CHARACTERS:,} characters, in {concept.iri[:100]}")
    labels: dict[tuple[str, str], Label] = {}
    preferred: dict[str, Label] = {}
    flaw, notes = (
        "",
        {
            Note(e.kind, text, _tag(e.language) or language, e.source)
            for e in concept.notes
            if (text := printable(e.text).strip())
        },
    )
    for kind, raw, tag in sorted(concept.other_labels, key=lambda each: (_KIND_ORDER[each.kind], not each.language)):
        label = Label(kind, one_line(raw), _tag(tag) or language)
        if max(len(label.text), len(fold(label.text))) > limits.LABEL_CHARACTERS:
            remarks.add(
                f"Labels of more than {limits.LABEL_CHARACTERS} characters, cut short and kept whole as notes",
                label.text,
            )
            notes.add(Note("note", label.text, label.language))
            label = label._replace(text=label.text[: limits.LABEL_CHARACTERS // 4] + "…")
        if not label.text or label[1:] in labels:
            continue
        if kind == "preferred" and preferred.setdefault(label.language, label) is not label:
            remarks.add("Second preferred labels in one language, kept as synonyms", label.text)
            label = label._replace(kind="alternative")
        elif kind == "preferred" and not tag:
            flaw = Flaw.UNTAGGED
        labels[label[1:]] = label
    if not preferred:
        flaw, text = (
            Flaw.UNLABELLED,
            (re.split("[/#:]", concept.iri.rstrip("/#"))[-1] or concept.iri)[: limits.LABEL_CHARACTERS // 4],
        )
        preferred[language] = Label(
            "preferred", next((e.text for e in labels.values() if e.language == language), text), language
        )
    if flaw:
        remarks.add(Flaw(flaw).remark, preferred[language].text)
    near = [tag for tag in sorted(preferred) if tag.partition("-")[0] == language.partition("-")[0]]
    own = preferred[language if language in preferred else (near or sorted(preferred))[0]]
    labels.pop(own[1:], None)
    mappings: dict[str, Mapping] = {}
    for mapping in concept.mappings:
        if mappings.setdefault(mapping.iri, mapping) != mapping:
            remarks.add("Second mappings of a concept to one IRI, which are not kept", mapping.iri)
    return replace(
        concept,
        label=own.text,
        language="" if own.language == language else own.language,
        other_labels=tuple(sorted(labels.values())),
        notes=tuple(sorted(notes)),
        related=related,
        mappings=tuple(sorted(mappings.values())),
        flaw=flaw,
    )


def _tag(language: str) -> str:
    if len(language) > 35:
        raise UserError(f"has a language tag that is too long: {language[:60]}")
    return language.lower()


def _held_where_looping(edges: list[Edge], labels: dict[str, str], remarks: Remarks) -> list[Edge]:
    """Of a loop's edges, the one that comes last in the file is held."""
    distinct: dict[tuple[str, str, str], Edge] = {}
    for edge in edges:
        if edge.child == edge.parent:
            remarks.add("Edges from a concept to itself, which are not kept", labels[edge.child])
        else:
            distinct.setdefault((edge.child, edge.parent, edge.relation), edge)
    for relation in Relation:
        pairs = [key[:2] for key in distinct if key[2] == relation]
        inner = Counter(parent for _, parent in pairs)
        graph = nx.DiGraph((*pair, {"place": place}) for place, pair in enumerate(pairs) if pair[0] in inner)
        tangles = [each for each in nx.strongly_connected_components(graph) if len(each) > 1]
        if max(map(len, tangles), default=0) > limits.CONCEPTS_IN_LOOPS:
            raise UserError(
                f"has more than {limits.CONCEPTS_IN_LOOPS:,} concepts in one loop; are edges given both ways?"
            )
        for members in tangles:
            sound = nx.DiGraph()
            sound.add_nodes_from(members)
            for child, parent, _ in sorted(graph.subgraph(members).edges(data="place"), key=lambda each: each[2]):
                if nx.has_path(sound, parent, child):
                    remarks.add(
                        LOOPS, " → ".join(labels[each] for each in [child, *nx.shortest_path(sound, parent, child)])
                    )
                    distinct[child, parent, relation] = replace(distinct[child, parent, relation], status="held")
                    graph.remove_edge(child, parent)
                else:
                    sound.add_edge(child, parent)
        # The graph lacks the leaves, which are one more level.
        if sum(1 for _ in nx.topological_generations(graph)) + 1 > limits.HIERARCHY_DEPTH:
            raise UserError(f"has a hierarchy of more than {limits.HIERARCHY_DEPTH} levels")
    return [distinct[key] for key in sorted(distinct)]

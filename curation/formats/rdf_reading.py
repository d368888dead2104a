"""SKOS, SKOS-XL and OWL, from triples to a vocabulary."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from typing import Any

from pyoxigraph import BlankNode, Literal, NamedNode

from curation.formats.graphs import Graph, Properties, subject_of, take
from curation.formats.rdf import LABEL_PROPERTIES, PART_OF, RESERVED, name
from curation.formats.remarks import Remarks
from curation.formats.vocabulary import (
    MAPPING_KINDS,
    NOTE_KINDS,
    Concept,
    Deprecation,
    Edge,
    Label,
    Mapping,
    Note,
    Quote,
    Vocabulary,
)
from pipeline.proposal import Relation

OBO, OBO_IN_OWL = "http://purl.obolibrary.org/obo/", "http://www.geneontology.org/formats/oboInOwl#"
_XL, _DC = "http://www.w3.org/2008/05/skos-xl#", "http://purl.org/dc/elements/1.1/"


def _iris(*prefixed: str) -> tuple[str, ...]:
    return tuple(each if "/" in each else name(each).value for each in prefixed)


TYPE, VALUE, SUBCLASS, BROADER, NARROWER = _iris(
    "rdf:type", "rdf:value", "rdfs:subClassOf", "skos:broader", "skos:narrower"
)
_LABELS = {kind: _iris(each, each.replace("skos:", _XL)) for kind, each in LABEL_PROPERTIES.items()}
_LABELS["alternative"] += (f"{OBO_IN_OWL}hasExactSynonym",)
_NOTES = {kind: _iris(f"skos:{kind}") for kind in NOTE_KINDS}
_NOTES["definition"] += (f"{OBO}IAO_0000115", f"{OBO_IN_OWL}hasDefinition")
_MAPPINGS = {kind: _iris(f"skos:{kind}") for kind in MAPPING_KINDS}
_REPLACED_BY = _iris("dct:isReplacedBy", f"{OBO}IAO_0100001", f"{OBO_IN_OWL}replacedBy")
_TITLES = _iris("dct:title", "skos:prefLabel", f"{_DC}title", "rdfs:label")
_PLAIN_LABEL, _DEPRECATED, _RELATED, _PART, _SCHEME, _TOP_OF, _HAS_TOP = (
    _iris(each)
    for each in (
        "rdfs:label",
        "owl:deprecated",
        "skos:related",
        "dct:isPartOf",
        "skos:inScheme",
        "skos:topConceptOf",
        "skos:hasTopConcept",
    )
)
_READ_FROM_SPENT = set(_iris("rdf:type", "rdf:value", "dct:source", "dct:title", f"{_XL}literalForm"))


def read_rdf(triples: Iterable[Any], blank: Vocabulary, remarks: Remarks) -> Vocabulary:
    """`blank` has the title, base and language that hold unless the file says otherwise."""
    return _Reader(Graph(triples), remarks).vocabulary(blank)


class _Reader:
    def __init__(self, graph: Graph, remarks: Remarks) -> None:
        self._graph, self._remarks = graph, remarks
        self._typed: dict[str, list[str]] = {}
        for subject, properties in graph.about.items():
            for kind in properties.get(TYPE, ()):
                self._typed.setdefault(kind.value, []).append(subject)
        has_broader = any(BROADER in each or NARROWER in each for each in graph.about.values())
        self._is_skos = bool(self._of_type("skos:Concept")) or (has_broader and not self._of_type("owl:Class"))
        self._concepts = dict.fromkeys(self._concept_iris())
        self._live = {iri for iri in self._concepts if not _is_true(graph.about.get(iri, {}).get(_DEPRECATED[0], ()))}
        self._spent: set[str] = set()

    def vocabulary(self, blank: Vocabulary) -> Vocabulary:
        graph, schemes = (
            self._graph,
            [each for each in self._of_type("skos:ConceptScheme") if not each.startswith("_:")],
        )
        own = [each for each in schemes if each == blank.base_iri or len(schemes) == 1]
        tops = {top.value for each in schemes for top in take(graph.about[each], _HAS_TOP, NamedNode)}
        edges = list(self._edges())
        concepts = [self._concept(iri, own, tops) for iri in self._concepts]
        concepts = [replace(each, extras=rest) if (rest := graph.take_rest(each.iri)) else each for each in concepts]
        header = graph.about.get(next(iter(own or self._of_type("owl:Ontology")), ""), {})
        found = replace(self._described(blank, header), concepts=concepts, edges=edges, scheme=own[0] if own else "")
        for ontology in self._of_type("owl:Ontology"):
            for predicate in graph.about.pop(ontology, {}) if ontology not in schemes else ():
                self._remarks.add("Statements about the ontology itself, which are not kept", predicate)
        for subject in self._spent:
            for predicate in sorted(graph.about.pop(subject, {}).keys() - _READ_FROM_SPENT):
                self._remarks.add("Statements about a label, a note or an axiom, which are not kept", predicate)
        extras = "".join(graph.take_rest(iri) for iri in sorted(graph.about) if not iri.startswith("_:"))
        for properties in graph.about.values():
            self._remarks.add("Resources with no IRI that nothing refers to, which are not kept", ", ".join(properties))
        return replace(found, extras=extras)

    def _of_type(self, prefixed: str) -> list[str]:
        return self._typed.get(name(prefixed).value, [])

    def _concept_iris(self) -> Iterator[str]:
        """What an edge joins is a concept even if it has no type, unless it is only named, in a file that has types."""
        kinds, links = (
            (["skos:Concept"], (BROADER, NARROWER)) if self._is_skos else (["owl:Class", "rdfs:Class"], (SUBCLASS,))
        )
        found = [each for kind in kinds for each in self._of_type(kind)]
        is_typed = bool(found)
        for subject, properties in self._graph.about.items():
            for link in links:
                for end in properties.get(link, ()):
                    if not isinstance(end, NamedNode) or end.value.startswith(RESERVED):
                        continue
                    if is_typed and end.value not in self._graph.about:
                        self._remarks.add(
                            "Edges to something that the file does not describe, kept as statements", end.value
                        )
                    else:
                        found += [subject, end.value]
        return (iri for iri in found if not iri.startswith(("_:", *RESERVED)))

    def _described(self, blank: Vocabulary, header: Properties) -> Vocabulary:
        """Titles and descriptions in other languages stay among the extras."""
        take(header, [TYPE], NamedNode, _iris("skos:ConceptScheme", "owl:Ontology"))
        take(header, _iris("owl:versionInfo", "owl:versionIRI", "dct:issued"))
        found: dict[str, Any] = {}
        for field, predicates in (
            ("title", _TITLES),
            ("description", _iris("dct:description")),
            ("licence", _iris("dct:license")),
        ):
            values = [
                value for each in predicates for value in header.get(each, ()) if not isinstance(value, BlankNode)
            ]
            own = [each for each in values if getattr(each, "language", None) in (None, blank.language)]
            for predicate in predicates:
                header[predicate] = [each for each in header.get(predicate, ()) if each not in own]
                if not header[predicate]:
                    del header[predicate]
            found |= {field: (own or values)[0].value} if values else {}
        return replace(blank, **found)

    def _edges(self) -> Iterator[Edge]:
        graph, live, axioms = self._graph, self._live, self._axioms()
        upwards = [BROADER] if self._is_skos else [SUBCLASS]
        for iri in (each for each in self._concepts if each in live):
            properties = graph.about.get(iri, {})
            take(properties, [SUBCLASS], NamedNode, _iris("owl:Thing"))
            for parent in take(properties, upwards, NamedNode, live):
                yield Edge(iri, parent.value, **axioms.get((iri, parent.value), {"status": "accepted"}))
            yield from (Edge(child.value, iri, "accepted") for child in take(properties, [NARROWER], NamedNode, live))
            for whole in take(properties, _PART, NamedNode, live):
                yield Edge(iri, whole.value, "accepted", relation=Relation.PART_OF)
            for node in [each for each in properties.get(SUBCLASS, ()) if isinstance(each, BlankNode)]:
                if whole_iri := self._whole(node):
                    take(properties, [SUBCLASS], BlankNode, [node.value])
                    graph.about.pop(subject_of(node), None)
                    yield Edge(
                        iri,
                        whole_iri,
                        relation=Relation.PART_OF,
                        **axioms.get((iri, f"part of {whole_iri}"), {"status": "accepted"}),
                    )

    def _whole(self, restriction: BlankNode) -> str | None:
        said = self._graph.of(restriction)
        wholes = [each.value for each in said.get(name("owl:someValuesFrom").value, ()) if each.value in self._live]
        return wholes[0] if wholes and PART_OF in said.get(name("owl:onProperty").value, ()) else None

    def _axioms(self) -> dict[tuple[str, str], dict[str, Any]]:
        """What our own OWL says of each edge."""
        found = {}
        for axiom in self._of_type("owl:Axiom"):
            self._spent.add(axiom)
            said = self._graph.about[axiom]
            source, _, target, status, confidence, evidence, documents, when = (
                take(said, _iris(each))
                for each in ("owl:annotatedSource", "owl:annotatedProperty", "owl:annotatedTarget", "taxoapp:status",
                             "taxoapp:confidence", "taxoapp:evidence", "dct:source", "dct:modified")
            )  # fmt: skip
            if source and target and status and status[0].value in ("accepted", "proposed"):
                parent = f"part of {self._whole(target[0])}" if isinstance(target[0], BlankNode) else target[0].value
                document = "; ".join(sorted(each.value for each in documents))
                found[source[0].value, parent] = {
                    "status": status[0].value,
                    "confidence": next(
                        (float(e.value) for e in confidence if re.fullmatch(r"0?\.\d+|[01]", e.value)), None
                    ),
                    "evidence": tuple(Quote(each.value, document) for each in evidence),
                    "decided_at": _moment(when),
                }
        return found

    def _concept(self, iri: str, own_scheme: list[str], tops: set[str]) -> Concept:
        said = self._graph.about.get(iri, {})
        take(said, [TYPE], NamedNode, _iris("skos:Concept", "owl:Class", "rdfs:Class", "owl:NamedIndividual"))
        labels = [label for kind, predicates in _LABELS.items() for label in self._labels(said, kind, predicates)]
        if not self._is_skos or not any(each.kind == "preferred" for each in labels):
            labels = [*self._labels(said, "preferred", _PLAIN_LABEL), *labels]
        top_of = take(said, _TOP_OF, NamedNode)
        schemes = sorted({each.value for each in (*take(said, _SCHEME, NamedNode), *top_of)})
        deprecation = None
        if _is_true(take(said, _DEPRECATED)):
            successors = [each.value for predicate in _REPLACED_BY for each in said.get(predicate, ())]
            replacement = next((each for each in successors if each in self._live), None)
            take(said, _REPLACED_BY, among=[replacement])
            deprecation = Deprecation(None, replacement)
        return Concept(
            iri,
            "",
            tuple(labels),
            tuple(
                note
                for kind, predicates in _NOTES.items()
                if not said.keys().isdisjoint(predicates)
                for note in self._notes(said, kind)
            ),
            tuple(each.value for each in take(said, _RELATED, NamedNode, self._live if iri in self._live else ())),
            tuple(
                Mapping(kind, each.value)
                for kind, predicates in _MAPPINGS.items()
                for each in take(said, predicates, NamedNode)
            ),
            deprecation,
            schemes=() if schemes == own_scheme else tuple(schemes),
            is_top=bool(top_of) or iri in tops,
        )

    def _labels(self, said: Properties, kind: str, predicates: tuple[str, ...]) -> Iterator[Label]:
        for value in take(said, predicates):
            if not isinstance(value, Literal):
                self._spent.add(subject_of(value))
            texts = [value] if isinstance(value, Literal) else self._graph.of(value).get(f"{_XL}literalForm", [])
            yield from (Label(kind, each.value, each.language or "") for each in texts if isinstance(each, Literal))

    def _notes(self, said: Properties, kind: str) -> Iterator[Note]:
        """A note is text, or a resource with an `rdf:value` and perhaps a source."""
        yield from (Note(kind, each.value, each.language or "") for each in take(said, _NOTES[kind], Literal))
        resources = [
            each.value
            for predicate in _NOTES[kind]
            for each in said.get(predicate, ())
            if VALUE in self._graph.of(each)
        ]
        for node in take(said, _NOTES[kind], among=resources):
            self._spent.add(subject_of(node))
            sources = [self._source(each) for each in self._graph.of(node).get(name("dct:source").value, ())]
            texts = (each for each in self._graph.of(node)[VALUE] if isinstance(each, Literal))
            yield from (Note(kind, each.value, each.language or "", next(iter(sources), "")) for each in texts)

    def _source(self, node: Any) -> str:
        said = self._graph.of(node)
        if said.keys() == {_TITLES[0]}:
            self._spent.add(subject_of(node))
            return said[_TITLES[0]][0].value
        return "" if isinstance(node, BlankNode) else node.value


def _is_true(values: Iterable[Any]) -> bool:
    return any(each.value.lower() in ("true", "1") for each in values)


def _moment(values: list[Any]) -> datetime | None:
    with suppress(ValueError, IndexError):
        return datetime.fromisoformat(values[0].value)
    return None

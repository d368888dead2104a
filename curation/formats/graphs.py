"""Triples by subject, from which a reader takes what it models. What is left comes back out in exports."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from pyoxigraph import BlankNode, Literal, NamedNode

from curation.formats.vocabulary import short_digest
from pipeline.corpus.readers.characters import printable

Value = NamedNode | BlankNode | Literal
Properties = dict[str, list[Any]]


def subject_of(node: Value) -> str:
    return f"_:{node.value}" if isinstance(node, BlankNode) else node.value


class Graph:
    def __init__(self, triples: Iterable[Any]) -> None:
        self.about: dict[str, Properties] = defaultdict(dict)
        for subject, predicate, value, *_ in triples:
            self.about[subject_of(subject)].setdefault(predicate.value, []).append(value)
        self.about = dict(self.about)

    def of(self, node: Value) -> Properties:
        return {} if isinstance(node, Literal) else self.about.get(subject_of(node), {})

    def take_rest(self, iri: str) -> str:
        """The remaining statements about a resource and the blank nodes below it, as N-Triples."""
        return "".join(self._lines(f"<{iri}>", self.about.pop(iri, {}), iri))

    def _lines(self, subject: str, properties: Properties, iri: str) -> Iterator[str]:
        pending, names = [(subject, properties)], dict[BlankNode, str]()
        for subject, properties in pending:
            for predicate, values in sorted(properties.items()):
                # The parser names blank nodes at random, so they keep the file's order and get names of ours.
                for value in sorted(
                    dict.fromkeys(values), key=lambda each: "" if isinstance(each, BlankNode) else str(each)
                ):
                    if isinstance(value, BlankNode) and value not in names:
                        names[value] = f"_:x{short_digest(iri)}n{len(names)}"
                        pending.append((names[value], self.about.pop(subject_of(value), {})))
                    if isinstance(value, Literal) and (text := printable(value.value)) != value.value:
                        value = (
                            Literal(text, language=value.language)
                            if value.language
                            else Literal(text, datatype=value.datatype)
                        )
                    if isinstance(value, Value):
                        yield f"{subject} <{predicate}> {names.get(value, value)} .\n"  # type: ignore[arg-type]


def take(properties: Properties, predicates: Iterable[str], kind: Any = Value, among: Any = None) -> list[Any]:
    """Remove and return the values that are of that kind and, if asked, among those IRIs."""
    taken = []
    for predicate in predicates:
        if values := properties.pop(predicate, None):
            for value in values:
                if isinstance(value, kind) and (among is None or value.value in among):
                    taken.append(value)
                else:
                    properties.setdefault(predicate, []).append(value)
    return taken

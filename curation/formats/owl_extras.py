"""The statements that an import kept, made fit for OWL 2 DL, which wants every name declared as one kind of thing."""

from collections.abc import Collection, Iterator

from pyoxigraph import BlankNode, Literal, NamedNode

from curation.formats.rdf import RESERVED, Node, Statement, name

_KINDS_OF_PROPERTY = {name(f"owl:{kind}Property") for kind in ("Annotation", "Object", "Datatype")}
_TO_CLASSES = {
    name("rdfs:subClassOf"),
    *(name(f"owl:{each}") for each in "someValuesFrom allValuesFrom disjointWith equivalentClass onClass".split()),
}
_NO_CLASSES = (name("rdf:Property"), name("owl:DeprecatedClass"))
_DATATYPES = {
    name(f"xsd:{each}")
    for each in "string boolean decimal integer int long float double dateTime anyURI nonNegativeInteger".split()
}


def fit_for_dl(
    kept: list[Statement], annotating: Collection[NamedNode], classes: Collection[str]
) -> Iterator[Statement]:
    """What a file said of the properties that we annotate with is left out: they can't be two kinds at once.

    A type from another vocabulary becomes `dct:type`, or it would have to be declared, and stand among our classes.
    """

    def fitting(predicate: str | NamedNode, value: Node | Literal) -> str | NamedNode:
        is_foreign = (
            isinstance(value, NamedNode) and not value.value.startswith(RESERVED) and value.value not in classes
        )
        return name("dct:type") if predicate == name("rdf:type") and is_foreign else predicate

    kept = [(subject, fitting(predicate, value), value) for subject, predicate, value in kept]
    kept = [each for each in kept if each[0] not in annotating and each[2] not in _NO_CLASSES]
    declared: set[Node | Literal] = {
        *annotating,
        *(s for s, _, value in kept if value in _KINDS_OF_PROPERTY or value == name("owl:Class")),
    }

    def declare(node: Node | Literal | str, kind: str) -> Iterator[Statement]:
        if (
            isinstance(node, NamedNode)
            and node not in declared
            and not node.value.startswith(RESERVED)
            and node.value not in classes
        ):
            declared.add(node)
            yield node, "rdf:type", name(kind)

    for _, predicate, value in kept:
        if predicate == name("owl:onProperty"):
            yield from declare(value, "owl:ObjectProperty")
    for _, predicate, value in kept:
        yield from declare(predicate, "owl:AnnotationProperty")
        if predicate in _TO_CLASSES and not isinstance(value, BlankNode):
            yield from declare(value, "owl:Class")
    for subject, predicate, value in kept:
        is_outside = isinstance(value, Literal) and not value.language and value.datatype not in _DATATYPES
        yield subject, predicate, Literal(value.value) if is_outside else value
